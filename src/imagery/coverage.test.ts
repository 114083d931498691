import { expect, test } from 'vitest';
import { coverageOf } from './coverage';

test('a scene with data in its left quarter alone is a quarter full, and fullest there', async () => {
  const read = async (_image, _window, { width, height }) => ({
    width,
    height,
    data: Uint8ClampedArray.from({ length: 4 * width * height }, (_, i) => ((i >> 2) % width < width / 4 ? 255 : 0)),
  });
  const { shareOf, fullest } = await coverageOf({ read }, { id: 'a', name: 'a.tif', width: 6400, height: 6400 });
  expect(shareOf({ x: 0, y: 0, width: 6400, height: 6400 })).toBe(0.25);
  expect(shareOf({ x: 800, y: 0, width: 1600, height: 1000 })).toBe(0.5);
  expect(fullest).toEqual({ x: 1550, y: 3150 });
});
