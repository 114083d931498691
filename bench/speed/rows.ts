/** One row of the table for each job and network. It runs the same in Node and in a page. */
import * as tf from '@tensorflow/tfjs';
import { startBackend, type BackendInfo } from '../../src/compute/backend';
import { Program } from '../../src/compute/webgpu/program';
import type { ByteStore } from '../../src/host/host';
import { difference, measure, timed, type Measured, type Work } from './measure';
import { JOBS, type Job } from './methods';
import { inJaxJs, inTensorFlowJs, NETWORKS, numbersOf } from './networks';

export const ROWS = [...Object.keys(JOBS), ...Object.keys(NETWORKS)];

export interface Row extends BackendInfo {
  job: string;
  flop: number;
  pinbox: Omit<Measured, 'results'>;
  /** The same dispatches again with no batch to make and no view to read back. */
  bareMilliseconds: number;
  /** Held after the warm-up, and after the timed rounds. */
  gpuBytes: [number, number];
  /** From starting the backend to the end of the first round: the first time, and the second. */
  startMilliseconds: [number, number];
  rivals: Record<string, Omit<Measured, 'results'> & { difference: number }>;
}

const kept = new Map<string, Uint8Array<ArrayBuffer>>();
const cache: ByteStore = {
  get: (key) => Promise.resolve(kept.get(key)),
  put: (key, bytes) => Promise.resolve(void kept.set(key, bytes)),
};

const gpuBytes = () => (tf.memory() as unknown as { numBytesAllocatedInGPU: number }).numBytesAllocatedInGPU;

export async function measureRow(job: string, withRivals: boolean): Promise<Row> {
  const network = NETWORKS[job];
  const make = async (): Promise<Job> =>
    network ? { ...inTensorFlowJs(network), flop: numbersOf(network).flop } : JOBS[job as keyof typeof JOBS]();
  const start = () =>
    timed(async () => {
      await startBackend('webgpu', cache);
      await using(await make(), (work) => work.round());
    });
  const startMilliseconds: Row['startMilliseconds'] = [await start(), await start()];

  const info = await startBackend('webgpu', cache);
  // What the stock backend's pool holds from an earlier row is not this job's.
  const before = gpuBytes();
  const work = await make();
  const results = Array.from(await work.round());
  await work.round();
  const warm = gpuBytes() - before;
  const { milliseconds, dispatches } = await measure(work);
  const held = gpuBytes() - before;
  const bare = await using(await replayOf(work), measure);

  const rivals: Row['rivals'] = {};
  const race = async (name: string, rival: Work) => {
    const { results: theirs, ...measured } = await using(rival, measure);
    rivals[name] = { ...measured, difference: difference(results, theirs) };
  };
  if (withRivals) {
    await startBackend('webgpu-stock', cache);
    await race('stock', await make());
    if (network) await race('jax-js', await inJaxJs(network));
  }
  const pinbox = { milliseconds, dispatches };
  return {
    ...info,
    job,
    flop: work.flop,
    pinbox,
    bareMilliseconds: bare.milliseconds,
    gpuBytes: [warm, held],
    startMilliseconds,
    rivals,
  };
}

const using = <Result>(work: Work, use: (work: Work) => Promise<Result>) => use(work).finally(() => work.dispose());

/** Records what one round sends to the device. */
async function replayOf(work: Work): Promise<Work> {
  const { run } = Program.prototype;
  const calls: (() => Promise<unknown>)[] = [];
  Program.prototype.run = function (inputs, wanted) {
    calls.push(() => run.call(this, inputs, []));
    return run.call(this, inputs, wanted);
  };
  await work.round().finally(() => (Program.prototype.run = run));
  return { round: () => Promise.all(calls.map((call) => call())).then(() => []), dispose: () => work.dispose() };
}
