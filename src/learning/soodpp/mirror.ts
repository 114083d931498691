/**
 * The detector looks twice: at a tile, and at its mirror image. Tied filters already treat quarter turns alike, but the
 * two looks err apart, so their mean is better than either. The mirror is the diagonal, which takes cells to cells.
 */
import type { Affine } from '../../geometry/affine';
import { CODE_NUMBERS } from '../box-code';

export const MIRROR: Affine = [0, 1, 1, 0, 0, 0];

/** For each number of a box code, where it stands in the mirrored box's code, and its sign. θ becomes π/2 − θ. */
export const MIRRORED_CODE = { from: [1, 0, 2, 3, 4, 5, 6, 7], sign: [1, 1, 1, 1, -1, 1, 1, -1] };

/** Cell by cell, for a square of cells. */
export function meanOfLooks(rows: Float32Array, mirrored: Float32Array, columns: number): Float32Array {
  const { from, sign } = MIRRORED_CODE;
  const width = rows.length / columns ** 2;
  const mean = new Float32Array(rows.length);
  for (let cell = 0; cell < columns ** 2; cell++) {
    const twin = width * ((cell % columns) * columns + Math.floor(cell / columns));
    for (let i = 0, at = cell * width; i < width; i++, at++)
      mean[at] = (rows[at] + (i < CODE_NUMBERS ? sign[i] * mirrored[twin + from[i]] : mirrored[twin + i])) / 2;
  }
  return mean;
}
