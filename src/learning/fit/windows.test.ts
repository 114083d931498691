import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { transformPoint } from '../../geometry/affine';
import { iou } from '../../geometry/overlap';
import { coarseWindow, fineWindow } from './windows';

const within = (min, max) => fc.double({ min, max, noNaN: true });
const AROUND = { cx: 100, cy: 50, w: 60, h: 20, angle: 0.5 };
const near = fc.record({
  cx: within(95, 105),
  cy: within(45, 55),
  w: within(40, 80),
  h: within(15, 30),
  angle: within(0, 1),
});

test('a box comes back from its code in any window', () => {
  fc.assert(
    fc.property(near, fc.nat(3), within(0, 7), fc.boolean(), (box, flips, angle, mirrored) => {
      for (const window of [fineWindow(AROUND, flips), coarseWindow({ x: 98, y: 52 }, 50, { angle, mirrored })]) {
        expect(iou(window.decode(window.encode(box)), box)).toBeCloseTo(1, 4);
      }
    }),
  );
});

test('a correction points where the box lies in the mirrored window', () => {
  for (const flips of [0, 1, 2, 3]) {
    const window = fineWindow(AROUND, flips);
    const seen = transformPoint(window.fromImage, { x: 104, y: 56 });
    const [dx, dy] = window.encode({ ...AROUND, cx: 104, cy: 56 });
    expect([dx, dy].map(Math.sign)).toEqual([seen.x - 24, seen.y - 24].map(Math.sign));
  }
});
