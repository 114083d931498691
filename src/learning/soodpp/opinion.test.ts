import { expect, test } from 'vitest';
import { decodeBox } from '../box-code';
import { Alignment } from './alignment';
import { CELL_UNITS } from './network';
import { opinionOf } from './opinion';

const SAME = [1, 0, 0, 1, 0, 0];

/** The teacher sees the image as it is, and is sure of a level 48 × 12 ship at (100, 100), in cell (12, 12). */
function opinionWith(labels, finished = []) {
  const rows = new Float32Array(24 * 24 * 11).fill(-9);
  rows.set([0, 0, Math.log(2), Math.log(0.5), 1, 0, 1, 0, 9, 9, 9], (12 * 24 + 12) * 11);
  return opinionOf(
    {
      patch: {
        fromImage: SAME,
        centre: { x: 96, y: 96 },
        scale: 1,
        labels,
        source: { finished, hidden: [], image: { width: 192, height: 192 } },
      },
      fromImage: SAME,
    },
    rows,
    ['ship'],
  );
}

test("in a crop that is turned and halved, the teacher's box is turned and halved", () => {
  // (x, y) → (78 − y/2, x/2 − 29), so the ship's centre comes to (28, 21), and cell (3, 2) is centred on (28, 20).
  const alignment = new Alignment(opinionWith([]), { fromImage: [0, 0.5, -0.5, 0, 78, -29] });
  const row = alignment.turnedRowAt(2 * 12 + 3);
  const { cx, cy, w, h, angle } = decodeBox(row.subarray(0, 8), CELL_UNITS);
  expect([cx, cy, w, h, Math.cos(angle), row[10]]).toEqual([0, 1, 24, 6, 0, 9].map((x) => expect.closeTo(x)));
  expect(alignment.rowAt(11)).toBeUndefined();
});

test('a detection is no pseudo-label where the user rejected one, or finished the ground', () => {
  const rejected = { className: 'ship', box: { cx: 104, cy: 100, w: 40, h: 12, angle: 0 } };
  const finished = { rect: { x: 0, y: 0, width: 192, height: 192 }, classes: [1] };
  const opinions = [opinionWith([]), opinionWith([rejected]), opinionWith([], [finished])];
  expect(opinions.map(({ found }) => found.length)).toEqual([1, 0, 0]);
});

test("a cell in the teacher's box gets its score, and one beside the box does not, whichever cell is nearer", () => {
  // Cell (5, 5) lies on the teacher's point (100, 100 + down). The box reaches 6 px down, and its cell only 4.
  const scoreAt = (down) => new Alignment(opinionWith([]), { fromImage: [1, 0, 0, 1, -56, -56 - down] }).rowAt(65)[10];
  expect([scoreAt(5), scoreAt(7)]).toEqual([9, -9]);
});

test('the teacher has no say under a rejected suggestion', () => {
  const rejected = { className: 'ship', box: { cx: 100, cy: 100, w: 40, h: 12, angle: 0 } };
  const alignment = new Alignment(opinionWith([rejected]), { fromImage: [1, 0, 0, 1, -56, -56] });
  expect([alignment.rowAt(65), alignment.rowAt(0)[10]]).toEqual([undefined, -9]);
});
