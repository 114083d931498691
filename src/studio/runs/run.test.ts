import { beforeEach, expect, test, vi } from 'vitest';
import { InputError } from '../../host/input-error';
import { useNotices } from '../notices';
import { runJob } from './jobs';
import { conduct, setPace, useRun } from './run';
import { EMPTY_TRACE } from './trace';

vi.mock('./jobs', async (original) => ({ ...(await original()), runJob: vi.fn() }));
vi.mock('../storage/storage', () => ({ imageFile: vi.fn(), projectStore: { put: vi.fn(), delete: vi.fn() } }));

/** Work whose checkpoint is the step to go on from. */
function training() {
  let saved = { request: { job: 'train', options: { from: 0 } }, trace: EMPTY_TRACE };
  const onEvent = ({ type, step }) => {
    if (type === 'checkpoint') saved = { ...saved, request: { job: 'train', options: { from: step } } };
  };
  return { records: [], lastSaved: () => saved, remainder: () => saved, onEvent };
}

const failAfter =
  (error, checkpoint?) =>
  async (_request, _records, { onEvent }) => {
    if (checkpoint) await onEvent({ type: 'checkpoint', step: checkpoint });
    throw error;
  };
const startedFrom = () => vi.mocked(runJob).mock.calls.map(([request]) => request.options.from);

beforeEach(() => {
  vi.mocked(runJob).mockReset();
  useNotices.setState([], true);
});

test('after each lost device, training goes on from its latest checkpoint', async () => {
  const lost = new Error('Device was lost');
  vi.mocked(runJob).mockImplementationOnce(failAfter(lost, 10)).mockImplementationOnce(failAfter(lost, 20));
  expect(await conduct(training())).toBe(true);
  expect(startedFrom()).toEqual([0, 10, 20]);
});

test('failing twice from one checkpoint ends in a plain message', async () => {
  vi.mocked(runJob).mockImplementation(failAfter(new Error('A loss is no number.')));
  expect(await conduct(training())).toBe(false);
  expect(startedFrom()).toEqual([0, 0]);
  expect(useNotices.getState().at(-1)).toMatchObject({ tone: 'error', text: expect.stringContaining('no number') });
  expect(useRun.getState()).toBeUndefined();
});

test('bad input is not tried again', async () => {
  vi.mocked(runJob).mockImplementation(failAfter(new InputError('Nothing is finished.')));
  expect(await conduct(training())).toBe(false);
  expect(startedFrom()).toEqual([0]);
});

test('Step lets exactly one step through', async () => {
  vi.mocked(runJob).mockImplementation(async (_request, _records, { onEvent }) => {
    for (const step of [1, 2, 3]) await onEvent({ type: 'losses', step, flop: 0, losses: { total: 1 } });
  });
  const done = conduct(training());
  setPace('paused');
  await new Promise(setImmediate);
  const before = useRun.getState().trace.losses.length;
  setPace('stepping');
  await new Promise(setImmediate);
  expect(useRun.getState()).toMatchObject({ pace: 'paused', trace: { losses: { length: before + 1 } } });
  setPace('running');
  expect(await done).toBe(true);
});

test('scores that the work ignores never reach the trace', async () => {
  let shown;
  vi.mocked(runJob).mockImplementation(async (_request, _records, { onEvent }) => {
    for (const step of [1, 2]) await onEvent({ type: 'scores', step, scores: { mAP50: 0.5 } });
    shown = useRun.getState().trace.heldOut;
  });
  await conduct({ ...training(), ignores: ({ step }) => step === 2 });
  expect(shown).toEqual([{ step: 1, mAP50: 0.5 }]);
});
