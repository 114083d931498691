/** Timing and counting, the same way for every library. */

/** Something that can be done again and again. A round resolves, with numbers to compare, when the device is done. */
export interface Work {
  round(): Promise<ArrayLike<number>>;
  dispose(): void;
}

export interface Measured {
  /** From the first round, which is not timed because it compiles. */
  results: number[];
  milliseconds: number;
  dispatches: number;
}

/** Rounds are repeated for this long, and at least twice. The best counts, since other programs only ever add time. */
const MILLISECONDS = 2500;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function measure(work: Work): Promise<Measured> {
  const results = Array.from(await work.round());
  const times: number[] = [];
  const dispatches = await countDispatches(async () => {
    const end = performance.now() + MILLISECONDS;
    while (times.length < 2 || performance.now() < end) times.push(await timed(() => work.round()));
  });
  return { results, milliseconds: Math.min(...times), dispatches: Math.round(dispatches / times.length) };
}

async function countDispatches(work: () => Promise<void>): Promise<number> {
  const pass = GPUComputePassEncoder.prototype as GPUComputePassEncoder;
  const { dispatchWorkgroups } = pass;
  let count = 0;
  pass.dispatchWorkgroups = function (...workgroups) {
    count++;
    return dispatchWorkgroups.apply(this, workgroups);
  };
  await work().finally(() => (pass.dispatchWorkgroups = dispatchWorkgroups));
  return count;
}

/** The largest difference, as a share of the largest value. */
export function difference(a: number[], b: number[]): number {
  if (a.length !== b.length || a.length === 0) return Infinity;
  const largest = (values: number[]) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(a.map((value, i) => value - b[i])) / largest(a);
}
