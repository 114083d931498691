/** A training batch of fit: windows that stray from known boxes, and the way back to each as its target. */
import { range } from 'd3-array';
import { type Box, fromBoxFrame, lengthOf, longSideFirst } from '../../geometry/box';
import { disguised } from '../labelling/chips';
import type { Lesson } from '../labelling/lessons';
import type { Random } from '../random';
import { lookInputs } from './looks';
import { HALF_BATCH } from './step';
import { coarseWindow, fineWindow, type Window } from './windows';

export function makeBatch(draw: () => Lesson, classNames: readonly string[], random: Random) {
  const [coarse, fine] = [strayCoarseWindow, strayFineWindow].map((windowOn) =>
    range(HALF_BATCH).map(() => {
      const { chip, box } = draw();
      const window = windowOn(box, random);
      return { chip, window, colours: disguised(chip, random), target: window.encode(box) };
    }),
  );
  const [codes, corrections] = [coarse, fine].map((looks) => Float32Array.from(looks.flatMap(({ target }) => target)));
  return { ...lookInputs([...coarse, ...fine], classNames), codes, corrections };
}

/** As if the box had been clicked afresh, and its length misjudged. */
function strayCoarseWindow(box: Box, random: Random): Window {
  const click = fromBoxFrame(box, { x: 0.07 * box.w * random.normal(), y: 0.07 * box.h * random.normal() });
  return coarseWindow(click, lengthOf(box) * random.factor(0.3), {
    angle: random.between(0, 2 * Math.PI),
    mirrored: random.chance(0.5),
  });
}

/** Round a box that is wrong by a little or, less often, by a lot. */
function strayFineWindow(box: Box, random: Random): Window {
  const { w, h, angle } = longSideFirst(box);
  const stray = random.between(0.5, 1.5);
  const { x, y } = fromBoxFrame(
    { ...box, angle },
    { x: 0.07 * stray * w * random.normal(), y: 0.1 * stray * h * random.normal() },
  );
  const turn = 0.25 * stray * (h / w) * random.normal();
  const around = {
    cx: x,
    cy: y,
    w: w * random.factor(0.15 * stray),
    h: h * random.factor(0.18 * stray),
    angle: angle + turn,
  };
  return fineWindow(longSideFirst(around), Math.floor(4 * random.next()));
}
