import { cross, range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxContains, fromBoxFrame, longSideFirst } from './box';
import { iou, sharedArea, suppressOverlaps } from './overlap';
import { between, boxAt, boxes } from './testing/shapes';

test.each([
  ['a square turned 45°', boxAt(0, 0, 20, 20), boxAt(0, 0, 20, 20, 45), 0.7071],
  ['a bar turned 15°', boxAt(0, 0, 40, 10), boxAt(0, 0, 40, 10, 15), 0.5944],
  ['a bar turned 30°', boxAt(0, 0, 40, 10), boxAt(0, 0, 40, 10, 30), 0.3333],
  ['a bar turned 90°', boxAt(0, 0, 40, 10), boxAt(0, 0, 40, 10, 90), 0.1429],
  ['a bar moved sideways', boxAt(0, 0, 40, 10), boxAt(0, 10 / 3, 40, 10), 0.5],
  ['a bar inside one twice its size', boxAt(0, 0, 40, 10), boxAt(0, 0, 80, 20), 0.25],
  ['bars at +89° and −89°', boxAt(0, 0, 40, 10, 89), boxAt(0, 0, 40, 10, -89), 0.9296],
  ['bars that only touch', boxAt(0, 0, 40, 10), boxAt(0, 10, 40, 10), 0],
  ['boxes with no area', boxAt(0, 0, 0, 0), boxAt(0, 0, 0, 0), 0],
  ['bars far from the origin', boxAt(1e9, 1e9, 40, 10), boxAt(1e9, 1e9, 40, 10, 30), 0.3333],
])('the IoU of %s', (_, a, b, expected) => {
  expect(iou(a, b)).toBeCloseTo(expected, 4);
});

test('IoU is the same both ways, and 1 for one shape however it is described', () => {
  fc.assert(
    fc.property(boxes, boxes, (a, b) => {
      expect(iou(a, b)).toBeCloseTo(iou(b, a), 9);
      expect(iou(a, longSideFirst(a))).toBeCloseTo(1, 9);
    }),
  );
});

test('the shared area agrees with a count of points', () => {
  const shares = range(60).map((n) => (n + 0.5) / 60 - 0.5);
  fc.assert(
    fc.property(boxes, boxes, (a, b) => {
      const held = cross(shares, shares).filter(([u, v]) =>
        boxContains(b, fromBoxFrame(a, { x: u * a.w, y: v * a.h })),
      );
      expect(Math.abs(sharedArea(a, b) / (a.w * a.h) - held.length / shares.length ** 2)).toBeLessThan(0.03);
    }),
  );
});

test('suppression keeps exactly the boxes that no better kept box overlaps', () => {
  const found = fc.uniqueArray(fc.record({ box: boxes, score: between(0, 1) }), { selector: ({ score }) => score });
  fc.assert(
    fc.property(found, between(0, 1), (all, maxIou) => {
      const kept = suppressOverlaps(all, maxIou);
      for (const one of all) {
        const beaten = kept.some(({ box, score }) => score > one.score && iou(one.box, box) > maxIou);
        expect(kept.includes(one)).toBe(!beaten);
      }
    }),
  );
});
