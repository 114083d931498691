import { max } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsOf } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { boxes } from '../geometry/testing/shapes';
import { inscribedBoxes } from './inscribed';

test('the boxes inscribed in a hull all have that hull, and one is close to the box that it came from', () => {
  fc.assert(
    fc.property(
      boxes.filter(({ w, h }) => w < 8 * h && h < 8 * w),
      (box) => {
        const hull = boundsOf(box);
        const found = inscribedBoxes(hull);
        expect(
          max(found.map(boundsOf), ({ x, y, width, height }) =>
            Math.hypot(x - hull.x, y - hull.y, width - hull.width, height - hull.height),
          ),
        ).toBeLessThan(1e-6);
        expect(max(found, (other) => iou(box, other))).toBeGreaterThan(0.9);
      },
    ),
  );
});
