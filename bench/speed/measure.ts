/** Timing and counting, the same way for every library. */

/** Something that can be done again and again. A round resolves, with numbers to compare, when the device is done. */
export interface Work {
  round: () => Promise<ArrayLike<number>>;
  dispose(): void;
}

const TURNS = 2;
const MILLISECONDS_PER_TURN = 1500;

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The best time of each, since other programs only ever add time. They take turns, so a busy spell slows them alike. */
export async function race(...rounds: Work['round'][]): Promise<number[]> {
  const best = rounds.map(() => Infinity);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, round] of rounds.entries()) {
      const end = performance.now() + MILLISECONDS_PER_TURN;
      while (performance.now() < end) best[i] = Math.min(best[i], await timed(round));
    }
  }
  return best;
}

export async function countDispatches(work: () => Promise<unknown>): Promise<number> {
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
