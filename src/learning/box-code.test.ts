import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { iou } from '../geometry/overlap';
import { decodeBox, encodeBox } from './box-code';

const UNITS = { unit: 8, side: 24 };
const within = (min, max) => fc.double({ min, max, noNaN: true });

test('any box comes back from its code, a square too', () => {
  const box = fc.record({
    cx: within(-50, 50),
    cy: within(-50, 50),
    w: within(2, 200),
    h: within(2, 200),
    angle: within(-7, 7),
  });
  fc.assert(
    fc.property(box, fc.boolean(), (drawn, square) => {
      const wanted = square ? { ...drawn, h: drawn.w } : drawn;
      expect(iou(decodeBox(encodeBox(wanted, UNITS), UNITS), wanted)).toBeCloseTo(1, 4);
    }),
  );
});
