/** From the network's dense outputs to boxes. */
import * as tf from '@tensorflow/tfjs';
import { groups } from 'd3-array';
import type { Box } from '../../geometry/box';
import { suppressOverlaps } from '../../geometry/overlap';
import type { Point } from '../../geometry/point';
import { CODE_NUMBERS, decodeBox } from '../box-code';
import type { Network } from '../network/description';
import type { Mode, Weights } from '../network/weights';
import type { Detection } from '../results';
import { angleOf, type Boxes } from '../tensor-maths';
import { CELL_UNITS, CENTERNESS, CLASSES, IOU, LEAST_PROBABILITY, MOST_OVERLAP, STRIDE } from './network';

/** [cells, CLASSES + classes], crop by crop and row by row. */
export function cellRows(network: Network, weights: Weights, crops: tf.Tensor, mode: Mode): tf.Tensor {
  const [count, side] = crops.shape;
  // Alone, a crop is so small that every cell sees its padding, and the network would lean on that. So crops are joined.
  const across = count % 2 ? 1 : 2;
  const join = (x: tf.Tensor) =>
    x
      .reshape([-1, across, side, side * 4])
      .transpose([0, 2, 1, 3])
      .reshape([1, -1, across * side, 4]);
  const { boxes, classes } = weights.run(network, join(crops), mode, { pixels: true });
  const joined = tf.concat([boxes, classes], 3);
  const [cells, width] = [side / STRIDE, joined.shape[3] as number];
  return joined
    .reshape([-1, cells, across, cells * width])
    .transpose([0, 2, 1, 3])
    .reshape([-1, width]);
}

/** The parts of such rows, each with one entry or row per cell. Boxes are in strides, from their cell's centre. */
export interface CellOutputs {
  code: tf.Tensor;
  boxes: Boxes;
  centerness: tf.Tensor;
  iou: tf.Tensor;
  classes: tf.Tensor;
}

export function splitCells(rows: tf.Tensor): CellOutputs {
  const [code, centerness, iou, classes] = tf.split(rows, [CODE_NUMBERS, 1, 1, (rows.shape[1] as number) - CLASSES], 1);
  const [cx, cy, logW, logH, cos2, sin2] = tf.unstack(code, 1);
  const [w, h] = [logW, logH].map((log) =>
    log
      .clipByValue(-3, 3)
      .exp()
      .mul(CELL_UNITS.side / STRIDE),
  );
  // A square's code is near zero, where its angle means nothing and should get little gradient.
  const angle = angleOf(sin2, cos2, 0.05).mul(0.5);
  return { code, boxes: { cx, cy, w, h, angle }, centerness: centerness.flatten(), iou: iou.flatten(), classes };
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

export const logitOf = (probability: number): number => Math.log(probability / (1 - probability));

/** The paper ranks by centerness alone. The IoU branch also knows how well the box fits. */
export const qualityOf = (row: Float32Array): number => Math.sqrt(sigmoid(row[CENTERNESS]) * sigmoid(row[IOU]));

/** The logit of a cell's likeliest class. */
export function bestLogit(row: Float32Array): number {
  let best = -Infinity;
  for (let at = CLASSES; at < row.length; at++) best = Math.max(best, row[at]);
  return best;
}

export const cellCentre = (cell: number, columns: number): Point => ({
  x: ((cell % columns) + 0.5) * STRIDE,
  y: (Math.floor(cell / columns) + 0.5) * STRIDE,
});

/** In the pixels of the cell's picture. */
export function boxOfCell(row: Float32Array, cell: number, columns: number): Box {
  const { x, y } = cellCentre(cell, columns);
  const box = decodeBox(row, CELL_UNITS);
  return { ...box, cx: box.cx + x, cy: box.cy + y };
}

/** Before NMS: a detection for each likely class of each cell of one picture. */
export function detectionsIn(
  rows: Float32Array,
  columns: number,
  classNames: readonly string[],
  least = LEAST_PROBABILITY,
): Detection[] {
  const width = CLASSES + classNames.length;
  const leastLogit = logitOf(least);
  const found: Detection[] = [];
  for (let at = 0; at < rows.length; at += width) {
    for (let k = 0; k < classNames.length; k++) {
      if (rows[at + CLASSES + k] < leastLogit) continue;
      const row = rows.subarray(at);
      const score = sigmoid(row[CLASSES + k]) * qualityOf(row);
      found.push({ className: classNames[k], box: boxOfCell(row, at / width, columns), score });
    }
  }
  return found;
}

export const distinct = (found: readonly Detection[]): Detection[] =>
  groups(found, ({ className }) => className).flatMap(([, ofClass]) => suppressOverlaps(ofClass, MOST_OVERLAP));
