import { expect, test } from 'vitest';
import { voted } from './voting';

/** A level 48 × 24 px box of one class, centred so many cells from its own cell. */
const cell = (x, y) => [x, y, Math.log(2), 0, 1, 0, 1, 0, 0, 0, 0];

test('cells that see one object meet between their boxes, and the next object keeps its own', () => {
  // The first two are 6 px apart across the box, which is half the reach. The third is 70 px away.
  const rows = voted(Float32Array.of(...cell(1, 0), ...cell(0, 0.75), ...cell(0, 9)), 3, 1);
  const share = Math.exp(-0.25) / (1 + Math.exp(-0.25));
  const centres = [0, 11, 22].flatMap((at) => [rows[at], rows[at + 1]]);
  expect(centres).toEqual([1, 0.75 * share, 0, 0.75 * (1 - share), 0, 9].map((x) => expect.closeTo(x)));
});
