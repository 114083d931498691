import { expect, test } from 'vitest';
import { transformBox } from '../../geometry/affine';
import { iou } from '../../geometry/overlap';
import { encodeBox } from '../box-code';
import { detectionsIn } from './cells';
import { meanOfLooks, MIRROR } from './mirror';
import { CELL_UNITS } from './network';

/** Two cells by two, of which one sees the box. */
function look(box, column, row, logit) {
  const rows = new Float32Array(4 * 11).fill(-20);
  const code = encodeBox({ ...box, cx: box.cx - 8 * column - 4, cy: box.cy - 8 * row - 4 }, CELL_UNITS);
  rows.set([...code, 20, 20, logit], 11 * (2 * row + column));
  return rows;
}

test.each([
  [30, 0.4],
  [10.5, -1.2],
])('a box %d long and its mirror image come out as that box, at the mean logit', (w, angle) => {
  const box = { cx: 13, cy: 2, w, h: 10, angle };
  const found = detectionsIn(meanOfLooks(look(box, 1, 0, 1), look(transformBox(MIRROR, box), 0, 1, -1), 2), 2, ['a']);
  expect(found.map((one) => [iou(one.box, box), one.score])).toEqual([[expect.closeTo(1, 4), expect.closeTo(0.5, 4)]]);
});
