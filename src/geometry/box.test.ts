import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOf, boxContains, cornersOf, fromBoxFrame, longSideFirst, toBoxFrame, wrapAngle } from './box';
import { angles, boxAt, boxes, nearPoint, points } from './testing/shapes';

test('corners run clockwise on screen from the top left', () => {
  const expected = [
    [85.18, 35.67],
    [119.82, 55.67],
    [114.82, 64.33],
    [80.18, 44.33],
  ];
  expect(cornersOf(boxAt(100, 50, 40, 10, 30))).toEqual(expected.map(([x, y]) => nearPoint({ x, y }, 2)));
});

test('a wrapped angle is the same line, within a quarter turn of level', () => {
  expect(wrapAngle(Math.PI / 2)).toBe(-Math.PI / 2);
  fc.assert(
    fc.property(angles, (angle) => {
      expect(Math.abs(wrapAngle(angle))).toBeLessThanOrEqual(Math.PI / 2 + 1e-12);
      expect(Math.sin(wrapAngle(angle) - angle)).toBeCloseTo(0, 9);
    }),
  );
});

test('putting the long side first keeps the corners', () => {
  fc.assert(
    fc.property(boxes, (box) => {
      const normal = longSideFirst(box);
      expect(normal.w).toBeGreaterThanOrEqual(normal.h);
      expect(cornersOf(normal)).toEqual(expect.arrayContaining(cornersOf(box).map((corner) => nearPoint(corner))));
    }),
  );
});

test('a point comes back from the frame of a box', () => {
  fc.assert(
    fc.property(boxes, points, (box, point) => {
      expect(fromBoxFrame(box, toBoxFrame(box, point))).toEqual(nearPoint(point));
    }),
  );
});

test('a box holds a point just short of each corner, and none just past it', () => {
  fc.assert(
    fc.property(boxes, (box) => {
      for (const { x, y } of cornersOf(box)) {
        const towards = (share: number) => ({ x: box.cx + share * (x - box.cx), y: box.cy + share * (y - box.cy) });
        expect([0.99, 1.01].map((share) => boxContains(box, towards(share)))).toEqual([true, false]);
      }
    }),
  );
});

test('the upright hull reaches the outermost corners', () => {
  fc.assert(
    fc.property(boxes, (box) => {
      const { x, y, width, height } = boundsOf(box);
      const [xs, ys] = [cornersOf(box).map(({ x }) => x), cornersOf(box).map(({ y }) => y)];
      expect({ x, y }).toEqual(nearPoint({ x: Math.min(...xs), y: Math.min(...ys) }));
      expect({ x: x + width, y: y + height }).toEqual(nearPoint({ x: Math.max(...xs), y: Math.max(...ys) }));
    }),
  );
});
