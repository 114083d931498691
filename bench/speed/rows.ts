/** One row of the table for each job and network. It runs the same in Node and in a page. */
import * as tf from '@tensorflow/tfjs';
import { startBackend, type BackendInfo } from '../../src/compute/backend';
import { Program } from '../../src/compute/webgpu/program';
import type { ByteStore } from '../../src/host/host';
import { countDispatches, difference, race, timed, type Work } from './measure';
import { JOBS, type Job } from './methods';
import { inJaxJs, inTensorFlowJs, NETWORKS, numbersOf } from './networks';

export const ROWS = [...Object.keys(JOBS), ...Object.keys(NETWORKS)];

interface Speed {
  milliseconds: number;
  dispatches: number;
}

export interface Row extends BackendInfo {
  job: string;
  flop: number;
  pinbox: Speed;
  /** A round with no device to wait for: making the batch and the view. */
  dataMilliseconds: number;
  /** Held after the warm-up, and after the timed rounds. */
  gpuBytes: [number, number];
  /** From starting the backend to the end of the first round: the first time, and the second. */
  startMilliseconds: [number, number];
  /** `ratio` is of the rival's time to Pinbox's, while the two took turns. */
  rivals: Record<string, Speed & { ratio: number; difference: number }>;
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
      const work = await make();
      await work.round();
      work.dispose();
    });
  const startMilliseconds: Row['startMilliseconds'] = [await start(), await start()];

  const info = await startBackend('webgpu', cache);
  // What the stock backend's pool holds from an earlier row is not this job's.
  const before = gpuBytes();
  const work = await make();
  const results = Array.from(await work.round());
  const dispatches = await countDispatches(work.round);
  const warm = gpuBytes() - before;
  const [own] = await race(work.round);
  const held = gpuBytes() - before;
  const pinbox = { milliseconds: own, dispatches };

  const rivals: Row['rivals'] = {};
  const compare = async (name: string, rival: Work) => {
    let theirs: number[] = [];
    const dispatches = await countDispatches(async () => (theirs = Array.from(await rival.round())));
    const [milliseconds, ours] = await race(rival.round, work.round);
    rival.dispose();
    pinbox.milliseconds = Math.min(pinbox.milliseconds, ours);
    rivals[name] = { milliseconds, dispatches, ratio: milliseconds / ours, difference: difference(results, theirs) };
  };
  if (withRivals) {
    await startBackend('webgpu-stock', cache);
    await compare('stock', await make());
    if (network) await compare('jax-js', await inJaxJs(network));
  }
  const dataMilliseconds = await timeWithoutDevice(work);
  work.dispose();
  return {
    ...info,
    job,
    flop: work.flop,
    pinbox,
    dataMilliseconds,
    gpuBytes: [warm, held],
    startMilliseconds,
    rivals,
  };
}

/** The mean, since some rounds also renew patches. Each step answers at once, with what it last gave. */
async function timeWithoutDevice(work: Work): Promise<number> {
  const { run } = Program.prototype;
  const answers = new Map<Program, ReturnType<typeof run>>();
  Program.prototype.run = function (inputs, wanted) {
    if (!answers.has(this)) answers.set(this, run.call(this, inputs, wanted));
    return answers.get(this)!;
  };
  const ROUNDS = 24;
  let total = 0;
  await work.round();
  for (let i = 0; i < ROUNDS; i++) total += await timed(work.round);
  Program.prototype.run = run;
  return total / ROUNDS;
}
