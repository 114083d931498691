import { expect, test } from 'vitest';
import { transformBox } from '../../geometry/affine';
import { iou } from '../../geometry/overlap';
import { encodeBox } from '../box-code';
import { detectionsIn, logitOf } from './cells';
import { TO_FAR, unmirrored } from './looks';
import { CELL_UNITS } from './network';
import { voted } from './voting';

/** Of one class. Each sighting is a cell's column and row, the box that it gives, and its score. */
function look(columns, ...sightings) {
  const rows = new Float32Array(columns ** 2 * 11).fill(-30);
  for (const [column, row, box, score] of sightings) {
    const code = encodeBox({ ...box, cx: box.cx - 8 * column - 4, cy: box.cy - 8 * row - 4 }, CELL_UNITS);
    rows.set([...code, 30, 30, logitOf(score)], 11 * (columns * row + column));
  }
  return { rows, columns };
}

const found = (near, far = look(3)) => detectionsIn(voted(near, unmirrored(far)), 4, ['a']);
const level = (cy) => ({ cx: 12, cy, w: 48, h: 24, angle: 0 });

test('cells that see one object meet between their boxes, and the next object keeps its own', () => {
  // The first two are 6 px apart across the box, which is half the reach. The third is 70 px away.
  const near = look(4, [0, 0, level(4), 0.5], [1, 0, level(10), 0.5], [2, 0, level(76), 0.5]);
  const share = Math.exp(-0.25) / (1 + Math.exp(-0.25));
  expect(found(near).map(({ box }) => box.cy)).toEqual(
    [4 + 6 * share, 10 - 6 * share, 76].map((y) => expect.closeTo(y)),
  );
});

test.each([
  [30, 0.4],
  [10.5, -1.2],
])('a box %d long that both looks see comes out as it is, at their mean score', (w, angle) => {
  const box = { cx: 27, cy: 6, w, h: 10, angle };
  const [only] = found(look(4, [3, 0, box, 0.8]), look(3, [0, 2, transformBox(TO_FAR, box), 0.4]));
  expect([iou(only.box, box), only.score]).toEqual([expect.closeTo(1, 4), expect.closeTo(0.6, 4)]);
});

test('what the far look puts elsewhere keeps half its score, and what only the far look sees is not found', () => {
  const far = look(3, [0, 1, transformBox(TO_FAR, level(60)), 0.9]);
  expect(found(look(4, [1, 0, level(4), 0.8]), far).map(({ score }) => score)).toEqual([expect.closeTo(0.4, 3)]);
  expect(found(look(4), far)).toEqual([]);
});
