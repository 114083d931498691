/**
 * Neighbouring cells that see one object vote on its box (Gidaris and Komodakis, 2015). One cell alone may be a pixel
 * off, which for a thin ship is a miss. It is done before NMS, so that the ONNX graph can do it too.
 */
import { cross } from 'd3-array';
import { toBoxFrame } from '../../geometry/box';
import { CODE_NUMBERS, decodeBox } from '../box-code';
import { bestLogit, qualityOf, sigmoid } from './cells';
import { CELL_UNITS, CLASSES, LEAST_PROBABILITY, STRIDE } from './network';

/** In cells, across and down: a cell itself and the eight round it. */
export const VOTERS = cross([-1, 0, 1], [-1, 0, 1]);

/** A vote fades to 1/e when its box's centre is this share of the length, or of the width, from the cell's own. */
export const VOTE_REACH = { along: 0.3, across: 0.5 };

/** The same rows, with a new box code in each cell that may hold an object. A vote counts by its score squared. */
export function voted(rows: Float32Array, columns: number, classes: number): Float32Array {
  const width = CLASSES + classes;
  const rowOf = (cell: number) => rows.subarray(cell * width, (cell + 1) * width);
  const probabilities = new Float32Array(rows.length / width).map((_, cell) => sigmoid(bestLogit(rowOf(cell))));
  const result = rows.slice();
  probabilities.forEach((probability, cell) => {
    if (probability < LEAST_PROBABILITY) return;
    const own = decodeBox(rowOf(cell).subarray(0, CODE_NUMBERS), CELL_UNITS);
    const sums = new Float64Array(CODE_NUMBERS);
    let total = 0;
    for (const [dx, dy] of VOTERS) {
      const [voter, column] = [cell + dy * columns + dx, (cell % columns) + dx];
      if (column < 0 || column >= columns || voter < 0 || voter >= probabilities.length) continue;
      const code = rowOf(voter).slice(0, CODE_NUMBERS);
      code[0] += dx;
      code[1] += dy;
      const { x, y } = toBoxFrame(own, { x: code[0] * STRIDE, y: code[1] * STRIDE });
      const apart = (x / (VOTE_REACH.along * own.w)) ** 2 + (y / (VOTE_REACH.across * own.h)) ** 2;
      const weight = (probabilities[voter] * qualityOf(rowOf(voter))) ** 2 * Math.exp(-apart);
      code.forEach((number, i) => (sums[i] += weight * number));
      total += weight;
    }
    if (total) sums.forEach((sum, i) => (result[cell * width + i] = sum / total));
  });
  return result;
}
