/**
 * The detector looks at a tile twice: from nearer than it was trained at, which brings out small and thin objects, and
 * from farther off in a mirror. The two looks err apart, so together they are better than either. Tied filters already
 * treat quarter turns alike.
 */
import type { Affine } from '../../geometry/affine';
import { CODE_NUMBERS } from '../box-code';

/** The near look's scale, over the one trained at. Tiles are in its pixels. */
export const NEAR = 1.25;

/** The far look's scale, over the near one's. */
export const FAR = 0.75;

/** From the near look's pixels to the far one's. The mirror is the diagonal, which takes cells to cells. */
export const TO_FAR: Affine = [0, FAR, FAR, 0, 0, 0];

/** For each number of a box code, where it stands in the mirrored box's code, and its sign. θ becomes π/2 − θ. */
export const MIRRORED_CODE = { from: [1, 0, 2, 3, 4, 5, 6, 7], sign: [1, 1, 1, 1, -1, 1, 1, -1] };

/** The network's outputs for a square of cells, row by row. */
export interface Look {
  rows: Float32Array;
  columns: number;
}

export function unmirrored({ rows, columns }: Look): Look {
  const { from, sign } = MIRRORED_CODE;
  const width = rows.length / columns ** 2;
  const plain = new Float32Array(rows.length);
  for (let cell = 0; cell < columns ** 2; cell++) {
    const twin = width * ((cell % columns) * columns + Math.floor(cell / columns));
    for (let i = 0; i < width; i++)
      plain[cell * width + i] = i < CODE_NUMBERS ? sign[i] * rows[twin + from[i]] : rows[twin + i];
  }
  return { rows: plain, columns };
}
