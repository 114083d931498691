import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chain, invert, rotation, scaling, transformBox, transformPoint, translation } from './affine';
import { cornersOf } from './box';
import { angles, between, boxAt, boxes, nearPoint, points } from './testing/shapes';

/** Transforms that keep a box a box, mirrors among them. */
const similarities = fc
  .tuple(angles, between(0.25, 4), fc.constantFrom(1, -1), points)
  .map(([angle, zoom, mirror, { x, y }]) => chain(rotation(angle), scaling(zoom, zoom * mirror), translation(x, y)));

test('a chain applies its transforms first to last, and a positive turn is clockwise on screen', () => {
  const transform = chain(translation(1, 0), scaling(2, 3), rotation(Math.PI / 2));
  expect(transformPoint(transform, { x: 1, y: 1 })).toEqual(nearPoint({ x: -3, y: 4 }));
});

test('the inverse brings a point back', () => {
  fc.assert(
    fc.property(similarities, between(0.25, 4), points, (similarity, stretch, point) => {
      const transform = chain(scaling(stretch, 1), similarity);
      expect(transformPoint(invert(transform), transformPoint(transform, point))).toEqual(nearPoint(point));
    }),
  );
});

test('a transformed box has the transformed corners', () => {
  fc.assert(
    fc.property(similarities, boxes, (transform, box) => {
      const moved = cornersOf(box).map((corner) => nearPoint(transformPoint(transform, corner)));
      expect(cornersOf(transformBox(transform, box))).toEqual(expect.arrayContaining(moved));
    }),
  );
});

test('a left-right flip turns the heading round', () => {
  const flipped = transformBox(chain(scaling(-1, 1), translation(300, 0)), boxAt(100, 50, 40, 10, 30));
  expect(Object.values(flipped)).toEqual(
    Object.values(boxAt(200, 50, 40, 10, 150)).map((value) => expect.closeTo(value)),
  );
});
