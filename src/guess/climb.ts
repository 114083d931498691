import { type Box, fromBoxFrame } from '../geometry/box';

/** Shares of a side. */
const STEPS = [0.16, 0.08, 0.04];

const pushSide =
  (x: number, y: number) =>
  (box: Box, step: number): Box => {
    const centre = fromBoxFrame(box, { x: (x * step * box.w) / 2, y: (y * step * box.h) / 2 });
    return {
      cx: centre.x,
      cy: centre.y,
      w: box.w * (1 + x * x * step),
      h: box.h * (1 + y * y * step),
      angle: box.angle,
    };
  };

/** A slender box turns less, so that its ends move as far as a pushed side does. */
const turn = (box: Box, step: number): Box => ({ ...box, angle: box.angle + (1.5 * step * box.h) / box.w });

const MOVES = [turn, pushSide(0, -1), pushSide(0, 1), pushSide(-1, 0), pushSide(1, 0)];

/** Moves one side at a time or turns the box, in ever smaller steps, keeping gains. Returns every box that it tried. */
export function climb<Judged extends { box: Box; score: number }>(
  start: Judged,
  judge: (box: Box) => Judged,
): Judged[] {
  const tried: Judged[] = [];
  let best = start;
  for (const step of STEPS) {
    for (const move of MOVES) {
      for (const next of [judge(move(best.box, step)), judge(move(best.box, -step))]) {
        tried.push(next);
        if (next.score > best.score) best = next;
      }
    }
  }
  return tried;
}
