import { expect, test } from 'vitest';
import { describeEstimate, formatDuration, speedFrom } from './estimate';

test('a pause or a slow first step does not sway the speed', () => {
  const readings = [0, 20, 21, 22, 300, 301].map((seconds, step) => ({ seconds, done: 5e9 * step }));
  expect(speedFrom(readings)).toBe(5e9);
  expect(speedFrom(readings.slice(0, 1))).toBeUndefined();
});

test.each([
  [0.2, '1 s'],
  [43, '45 s'],
  [90, '90 s'],
  [170, '3 min'],
  [3590, '1 h'],
  [4900, '1 h 20 min'],
])('%d seconds read as %s', (seconds, text) => expect(formatDuration(seconds)).toBe(text));

test('the estimate is the limit only where the limit bites', () => {
  expect(describeEstimate(3600, 45)).toMatch(/^Trains for 45 s\. .* about 1 h/);
  expect(describeEstimate(30, 45)).toMatch(/^Takes about 30 s/);
  expect(describeEstimate(undefined, undefined)).toBeUndefined();
});
