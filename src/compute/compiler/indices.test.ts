import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeOf, divide, fixed, largest, plus, ranging, times } from './indices';

/** Runs the WGSL as JavaScript, rounding each named value down as u32 division does. */
const valueOf = (index, variables) => new Function('x', `return ${codeOf(index).replace(/(\d)u/g, '$1')}`)(variables);
const name = (code) => `Math.floor(${code})`;

test('dividing an index gives the quotient and remainder of its value, within the stated range', () => {
  const term = fc.record({
    count: fc.integer({ min: 1, max: 9 }),
    scale: fc.constantFrom(1, 2, 3, 4, 6, 12, 24),
    pick: fc.nat(),
  });
  const property = fc.property(
    fc.array(term, { maxLength: 3 }),
    fc.nat(30),
    fc.integer({ min: 1, max: 48 }),
    (terms, offset, divisor) => {
      const index = plus(fixed(offset), ...terms.map(({ count, scale }, i) => times(ranging(`x[${i}]`, count), scale)));
      const x = terms.map(({ count, pick }) => pick % count);
      const value = terms.reduce((sum, { scale }, i) => sum + scale * x[i], offset);
      const parts = divide(index, divisor, name);
      expect(parts.map((part) => valueOf(part, x))).toEqual([Math.floor(value / divisor), value % divisor]);
      for (const part of parts) expect(valueOf(part, x)).toBeLessThanOrEqual(largest(part));
    },
  );
  fc.assert(property, { numRuns: 1000 });
});

test('a row and a column come apart without a division', () => {
  const index = plus(times(ranging('row', 100), 12), ranging('column', 12));
  expect(divide(index, 12, name).map(codeOf)).toEqual(['row', 'column']);
});
