import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { answersFor, levelFor, sizeOf, workingScales } from './scales';

const ofClass = (className, box, count) =>
  range(count).map((i) => ({ className, size: sizeOf(box) * (0.8 + (0.4 * i) / count) }));

test('objects of one size need one scale', () => {
  expect(workingScales(ofClass('car', { w: 60, h: 30 }, 50))).toHaveLength(1);
});

test('10 px cars and a few 600 px ships each get a scale at which the network sees them whole', () => {
  const [car, ship] = [
    { w: 10, h: 5 },
    { w: 600, h: 80 },
  ];
  const scales = workingScales([...ofClass('car', car, 5000), ...ofClass('ship', ship, 5)]);
  for (const box of [car, ship]) {
    const level = levelFor(sizeOf(box), scales);
    const seen = { w: box.w * scales[level], h: box.h * scales[level] };
    expect(seen.w).toBeGreaterThanOrEqual(16);
    expect(seen.w).toBeLessThan(96);
    expect(answersFor(level, scales.length, seen)).toBe(true);
  }
});
