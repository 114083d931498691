import { expect, test } from 'vitest';
import { Random } from '../random';
import { readSettings } from '../settings';
import { DETECTOR_SETTINGS } from './settings';
import { sampleCells } from './sids';

/** One crop of one class. The teacher is sure of a 32 × 32 box round (64, 64), and suspects something at cell 0. */
function sampled(method) {
  const rows = new Float32Array(256 * 11).map((_, i) => (i % 11 >= 9 ? -9 : 0));
  rows.set([0.5, 0.5, Math.log(32 / 24), Math.log(32 / 24), 0, 0, 1, 0, 9, 9, 9], (7 * 16 + 7) * 11);
  rows[9] = -1;
  return sampleCells(rows, ['ship'], readSettings(DETECTOR_SETTINGS[method], { fraction: '0.25' }), new Random(1));
}

test('SIDS takes a quarter of the cells in a pseudo-label, and the cells outside that the IoU branch suspects', () => {
  const { pseudoLabels, cells } = sampled('sood++');
  expect(pseudoLabels[0]).toMatchObject([{ className: 'ship', box: { cx: 64, cy: 64, w: expect.closeTo(32) } }]);
  expect(cells.filter(({ hard }) => hard)).toEqual([{ cell: 0, hard: true }]);
  const inBox = ({ cell }) => [cell % 16, cell >> 4].every((index) => index >= 6 && index <= 9);
  expect(cells.filter(({ hard }) => !hard).map(inBox)).toEqual([true, true, true, true]);
});

test('SOOD takes no hard cells, and Dense Teacher takes the best 3%', () => {
  expect(sampled('sood').cells).toHaveLength(4);
  expect(sampled('dense-teacher').cells).toHaveLength(7);
  expect(sampled('dense-teacher').cells[0].cell).toBe(7 * 16 + 7);
});
