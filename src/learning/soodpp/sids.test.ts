import { expect, test } from 'vitest';
import { Random } from '../random';
import { readSettings } from '../settings';
import { DETECTOR_SETTINGS } from './settings';
import { sampleCells } from './sids';

/** One crop of one class. The teacher is sure of a 32 × 32 box round (64, 64), and suspects something at cell 0. */
function sampled(method) {
  const rowAt = (cell) => Float32Array.of(...Array(9).fill(0), cell === 0 ? -1 : -9, cell === 7 * 12 + 7 ? 9 : -9);
  const pseudoLabels = [{ className: 'ship', score: 1, box: { cx: 64, cy: 64, w: 32, h: 32, angle: 0 } }];
  const settings = readSettings(DETECTOR_SETTINGS[method], { fraction: '0.25' });
  return sampleCells([{ pseudoLabels, alignment: { rowAt } }], settings, new Random(1));
}

test('SIDS takes a quarter of the cells in a pseudo-label, and the cells outside that the IoU branch suspects', () => {
  const { cells } = sampled('sood++');
  expect(cells.filter(({ hard }) => hard)).toEqual([{ cell: 0, hard: true }]);
  const inBox = ({ cell }) => [cell % 12, Math.floor(cell / 12)].every((index) => index >= 6 && index <= 9);
  expect(cells.filter(({ hard }) => !hard).map(inBox)).toEqual([true, true, true, true]);
});

test('SOOD takes no hard cells, and Dense Teacher takes the best 3%', () => {
  expect(sampled('sood').cells).toHaveLength(4);
  expect(sampled('dense-teacher').cells).toHaveLength(4);
  expect(sampled('dense-teacher').cells[0].cell).toBe(7 * 12 + 7);
});
