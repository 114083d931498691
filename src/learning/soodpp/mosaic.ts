/** The unlabelled crops of a step as one picture: where NGC measures distances, and what the live view shows. */
import { CROP_NUMBERS, type PatchPool } from '../../compute/patch-pool';
import { compileStep } from '../../compute/step';
import type { Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import type { TeacherView } from '../results';
import { packCrops } from '../sampling/patch';
import { cellCentre } from './cells';
import { CROP, CROP_CELLS, INPUT_LEVELS, STRIDE } from './network';
import { MOST_CELLS, type Sampling } from './sids';
import { MOSAIC, UNLABELLED_CROPS } from './steps';
import type { Lesson } from './targets';

const originOf = (crop: number): Point => ({
  x: (crop % MOSAIC.columns) * CROP,
  y: Math.floor(crop / MOSAIC.columns) * CROP,
});

export function placeOf(cell: number): Point {
  const origin = originOf(Math.floor(cell / CROP_CELLS ** 2));
  const { x, y } = cellCentre(cell % CROP_CELLS ** 2, CROP_CELLS);
  return { x: origin.x + x, y: origin.y + y };
}

/** Undoes `INPUT_LEVELS` on what the network was given. */
function pictureOf(inputs: Float32Array): Pixels {
  const [width, height] = [MOSAIC.columns * CROP, MOSAIC.rows * CROP];
  const [gain, , , offset] = INPUT_LEVELS;
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let row = 0; row < inputs.length / (4 * CROP); row++) {
    const { x, y } = originOf(Math.floor(row / CROP));
    const [from, to] = [4 * row * CROP, 4 * ((y + (row % CROP)) * width + x)];
    for (let i = 0; i < 4 * CROP; i++) if (i % 4 < 3) data[to + i] = (255 * (inputs[from + i] - offset)) / gain;
  }
  return { width, height, data };
}

interface Pictures {
  teacherImage: Pixels;
  studentImage: Pixels;
}

/** Cuts the unlabelled crops again, for the live view: in the colours that the teacher saw, and in the student's. */
export function picturesStep(pool: PatchPool) {
  const step = compileStep({ crops: [2 * UNLABELLED_CROPS, CROP_NUMBERS] }, ({ crops }) => ({
    both: pool.cut(crops, CROP),
  }));
  return {
    async of(lessons: Lesson[]): Promise<Pictures> {
      const strong = lessons.map(({ crop }) => crop);
      const plain = strong.map((crop) => ({ ...crop, colours: INPUT_LEVELS, blur: 0 }));
      const { both } = await step.run({ crops: packCrops([...plain, ...strong]) }, ['both']);
      const half = both.length / 2;
      return { teacherImage: pictureOf(both.subarray(0, half)), studentImage: pictureOf(both.subarray(half)) };
    },
    dispose: () => step.dispose(),
  };
}

export const VIEW_OUTPUTS = ['perCell', 'cost', 'plans'] as const;

export function teacherView(
  { pseudoLabels, cells }: Sampling,
  pictures: Pictures,
  { perCell, cost, plans }: Record<(typeof VIEW_OUTPUTS)[number], Float32Array>,
  skipped: string | undefined,
): TeacherView {
  const n = cells.length;
  const unpadded = (matrices: Float32Array, index = 0) => {
    const matrix = new Float32Array(n * n);
    for (let row = 0, at = index * MOST_CELLS ** 2; row < n; row++, at += MOST_CELLS)
      matrix.set(matrices.subarray(at, at + n), row * n);
    return matrix;
  };
  return {
    kind: 'teacher',
    ...pictures,
    stride: STRIDE,
    pseudoLabels: pseudoLabels.flatMap((found, crop) => {
      const { x, y } = originOf(crop);
      return found.map(({ box, ...rest }) => ({ ...rest, box: { ...box, cx: box.cx + x, cy: box.cy + y } }));
    }),
    cells: cells.map(({ cell, hard }, i) => {
      const [weight, teacherScore, studentScore] = perCell.subarray(3 * i);
      return { ...placeOf(cell), hard, weight, teacherScore, studentScore };
    }),
    transport: skipped ? { skipped } : { cost: unpadded(cost), plan: unpadded(plans), noisyPlan: unpadded(plans, 1) },
  };
}
