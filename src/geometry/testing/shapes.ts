import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { Box } from '../box';
import type { Point } from '../point';

/** In hundredths, so that values spread evenly and still coincide now and then. */
export const between = (low: number, high: number) =>
  fc.integer({ min: low * 100, max: high * 100 }).map((n) => n / 100);

export const angles = fc.oneof(
  between(-7, 7),
  fc.integer({ min: -8, max: 8 }).map((n) => (n * Math.PI) / 4),
);
export const points = fc.record({ x: between(-50, 50), y: between(-50, 50) });
export const boxes = fc.record({
  cx: between(-20, 20),
  cy: between(-20, 20),
  w: between(1, 60),
  h: between(1, 60),
  angle: angles,
});

export const boxAt = (cx: number, cy: number, w: number, h: number, degrees = 0): Box => ({
  cx,
  cy,
  w,
  h,
  angle: (degrees * Math.PI) / 180,
});

export const nearPoint = ({ x, y }: Point, digits = 6) => ({
  x: expect.closeTo(x, digits),
  y: expect.closeTo(y, digits),
});
