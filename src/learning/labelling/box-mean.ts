import { sum } from 'd3-array';
import { type Box, facing } from '../../geometry/box';

/** The mean of boxes that are much alike. Sides are averaged as logarithms. */
export function meanBox(boxes: readonly Box[], weights: readonly number[] = boxes.map(() => 1)): Box {
  const aligned = boxes.map((box) => facing(box, boxes[0].angle));
  const mean = (valueOf: (box: Box) => number) => sum(aligned, (box, i) => weights[i] * valueOf(box)) / sum(weights);
  return {
    cx: mean((box) => box.cx),
    cy: mean((box) => box.cy),
    w: Math.exp(mean((box) => Math.log(box.w))),
    h: Math.exp(mean((box) => Math.log(box.h))),
    angle: mean((box) => box.angle),
  };
}
