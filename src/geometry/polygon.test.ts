import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxContains, cornersOf } from './box';
import { cross } from './point';
import { boxAround, convexHull, signedArea, smallestBox } from './polygon';
import { angles, boxes, nearPoint, points } from './testing/shapes';

/** Whole numbers on a small grid, so that points often repeat or line up. */
const gridPoints = fc.record({ x: fc.nat(3), y: fc.nat(3) });
const clouds = fc.oneof(fc.array(points, { minLength: 1 }), fc.array(gridPoints, { minLength: 1 }));

test('area is positive clockwise on screen, and negative the other way', () => {
  fc.assert(
    fc.property(boxes, (box) => {
      expect(signedArea(cornersOf(box))).toBeCloseTo(box.w * box.h, 6);
      expect(signedArea(cornersOf(box).toReversed())).toBeCloseTo(-box.w * box.h, 6);
    }),
  );
});

test('a hull is made of the given points, and has them all on its inner side', () => {
  fc.assert(
    fc.property(clouds, (cloud) => {
      const hull = convexHull(cloud);
      expect(cloud).toEqual(expect.arrayContaining(hull));
      const turns = hull.flatMap((from, i) => cloud.map((point) => cross(from, hull[(i + 1) % hull.length], point)));
      expect(Math.min(...turns)).toBeGreaterThan(-1e-9);
    }),
  );
});

test('the smallest box holds every point, and no other angle gives a smaller one', () => {
  fc.assert(
    fc.property(clouds, angles, (cloud, angle) => {
      const [best, other] = [smallestBox(cloud), boxAround(cloud, angle)];
      const padded = { ...best, w: best.w + 1e-6, h: best.h + 1e-6 };
      expect(cloud.filter((point) => !boxContains(padded, point))).toEqual([]);
      expect(best.w * best.h).toBeLessThanOrEqual(other.w * other.h + 1e-6);
    }),
  );
});

test('the corners of a box give it back, with the same first corner', () => {
  fc.assert(
    fc.property(boxes, (box) => {
      expect(cornersOf(smallestBox(cornersOf(box)))).toEqual(cornersOf(box).map((corner) => nearPoint(corner)));
    }),
  );
});
