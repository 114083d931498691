import { expect, test } from 'vitest';
import { fitToHull } from './hull';

test('a box of the right angle and shape grows to fill its hull', () => {
  // A 200 × 80 box at 30° has a hull of 213.2 × 169.3.
  const box = fitToHull(
    { cx: 0, cy: 0, w: 100, h: 40, angle: Math.PI / 6 },
    { x: 293.4, y: 115.35, width: 213.2, height: 169.3 },
  );
  expect([box.cx, box.cy, box.w, box.h]).toEqual([400, 200, 200, 80].map((value) => expect.closeTo(value, 0)));
});

test('an upright box takes its shape from the hull, and one at 45° keeps its own', () => {
  const upright = fitToHull({ cx: 0, cy: 0, w: 50, h: 50, angle: 0 }, { x: 0, y: 0, width: 80, height: 20 });
  expect([upright.w, upright.h]).toEqual([expect.closeTo(80, -1), expect.closeTo(20, -1)]);
  const turned = fitToHull({ cx: 0, cy: 0, w: 30, h: 10, angle: Math.PI / 4 }, { x: 0, y: 0, width: 50, height: 50 });
  expect(turned.w / turned.h).toBeCloseTo(3);
});
