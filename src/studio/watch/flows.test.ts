import { expect, test } from 'vitest';
import { flowsFrom, summarisePlan } from './flows';

// prettier-ignore
const plan = Float32Array.of(
  9, 3, 4,
  3, 8, 1,
  0, 2, 7,
);

test('even swaps cancel, and the net flows come strongest first', () => {
  const { flows, surplus, largest } = summarisePlan(
    plan,
    [0, 1, 2].map((x) => ({ x, y: 0 })),
  );
  expect(flows).toEqual([
    { from: 0, to: 2, mass: 4 },
    { from: 2, to: 1, mass: 1 },
  ]);
  // Row sums 16, 12, 9 less column sums 12, 13, 12.
  expect([...surplus]).toEqual([4, -1, -3]);
  expect(largest).toBe(9);
});

test('a light flow that goes far does more work than a heavy one next door', () => {
  const cells = [0, 1, 10].map((x) => ({ x, y: 0 }));
  expect(summarisePlan(Float32Array.of(0, 5, 1, 0, 0, 0, 0, 0, 0), cells).flows).toEqual([{ from: 0, to: 2, mass: 1 }]);
});

test('a cell’s own flows leave out what stays and what is empty', () => {
  expect(flowsFrom(plan, 3, 2)).toEqual([{ from: 2, to: 1, mass: 2 }]);
});
