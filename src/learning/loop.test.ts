import { afterEach, expect, test, vi } from 'vitest';
import { trainingLoop } from './loop';

afterEach(() => vi.useRealTimers());

/** Each step takes a second. `between` runs while the loop is suspended at a report. */
async function run(options, { lossAt = () => 1, between = () => {} } = {}) {
  vi.useFakeTimers({ toFake: ['performance'] });
  const queue = async ({ step }) => {
    vi.advanceTimersByTime(1000);
    return { report: Promise.resolve({ activity: '', losses: { total: lossAt(step) } }) };
  };
  const stopping = new AbortController();
  const reports = [];
  const learner = { learningRate: 1, weightDecay: 0, queue };
  for await (const progress of trainingLoop(learner, { stop: stopping.signal, watch: () => ({}), ...options })) {
    reports.push(progress);
    between(progress, stopping);
  }
  return reports;
}

test('it runs the steps asked for, and says how long the rest will take', async () => {
  const reports = await run({ steps: 100 });
  expect(reports.at(-1)).toMatchObject({ step: 100, share: 1 });
  expect(reports.find(({ step }) => step === 50).secondsLeft).toBeCloseTo(50, -0.5);
});

test('a time limit squeezes the schedule, and a pause does not count against it', async () => {
  const reports = await run({ steps: 1e6, maxSeconds: 20 }, { between: () => vi.advanceTimersByTime(60_000) });
  expect(reports.at(-1)).toMatchObject({ step: 21, share: 1 });
});

test('a stop ends it after the running step, and a checkpoint goes on from there', async () => {
  const [last] = (await run({ steps: 10 }, { between: ({ step }, stopping) => step === 4 && stopping.abort() })).slice(
    -1,
  );
  expect(last).toMatchObject({ step: 4, share: 0.4 });
  expect((await run({ steps: 10, resume: last })).map(({ step }) => step)).toEqual([5, 6, 7, 8, 9, 10]);
});

test('a loss that is no number ends it with a plain message', async () => {
  await expect(run({ steps: 10 }, { lossAt: (step) => (step === 3 ? NaN : 1) })).rejects.toThrow(
    /broke down by step 4/,
  );
});
