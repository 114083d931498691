/** Windows on chips as the network's input, and the distortions that training puts on them. */
import { type Box, fromBoxFrame, lengthOf, longSideFirst } from '../../geometry/box';
import type { Chip } from '../labelling/chips';
import type { Random } from '../random';
import type { Colouring } from '../sampling/colour';
import { packCrops } from '../sampling/patch';
import { coarseWindow, fineWindow, type Window } from './windows';

export interface Look {
  chip: Chip;
  window: Window;
  colours: Colouring;
}

/** In image pixels: the length whose hint is 0. Any would do, but near the usual ones the hint stays small. */
const NEUTRAL_LENGTH = 48;

export function lookInputs(
  looks: readonly Look[],
  classNames: readonly string[],
): Record<'crops' | 'facts', Float32Array> {
  const facts = looks.flatMap(({ chip, window }) => [
    ...classNames.map((name) => Number(name === chip.subject.className)),
    window.hints[0],
    window.hints[1] - Math.log(NEUTRAL_LENGTH),
  ]);
  const crops = looks.map(({ chip, window, colours }) => ({ patch: chip, fromImage: window.fromImage, colours }));
  return { crops: packCrops(crops), facts: Float32Array.from(facts) };
}

/** As if the box had been clicked afresh, and its length misjudged. */
export function strayCoarseWindow(box: Box, random: Random): Window {
  const click = fromBoxFrame(box, { x: 0.07 * box.w * random.normal(), y: 0.07 * box.h * random.normal() });
  return coarseWindow(click, lengthOf(box) * random.factor(0.3), {
    angle: random.between(0, 2 * Math.PI),
    mirrored: random.chance(0.5),
  });
}

/** Round a box that is wrong by a little or, less often, by a lot. */
export function strayFineWindow(box: Box, random: Random): Window {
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
