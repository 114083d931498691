/** How long work will take on this machine, from a measured speed. */
import { median, pairs } from 'd3-array';

/** How much work a job had done at some time, in flop or in pixels. */
export interface Reading {
  seconds: number;
  done: number;
}

/** Work per second. The median ignores the intervals that held a pause, a score or the compiling of shaders. */
export const speedFrom = (readings: readonly Reading[]): number | undefined =>
  median(pairs(readings, (a, b) => (b.done - a.done) / (b.seconds - a.seconds)).filter(Number.isFinite)) || undefined;

/** Rounded as a person would say it: "40 s", "3 min", "1 h 20 min". */
export function formatDuration(seconds: number): string {
  if (seconds < 10) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds < 100) return `${5 * Math.round(seconds / 5)} s`;
  const minutes = seconds < 3000 ? Math.round(seconds / 60) : 10 * Math.round(seconds / 600);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

/** `fullSeconds` is the measured time of the run without its limit. */
export function describeEstimate(fullSeconds: number | undefined, maxSeconds: number | undefined): string | undefined {
  if (fullSeconds === undefined) return maxSeconds ? `Trains for ${formatDuration(maxSeconds)} at most.` : undefined;
  const full = formatDuration(fullSeconds);
  return maxSeconds && maxSeconds < fullSeconds
    ? `Trains for ${formatDuration(maxSeconds)}. The full run would take about ${full}, as measured here.`
    : `Takes about ${full}, as measured here.`;
}

/** The time limits on offer, in seconds. */
export const TIME_LIMITS = { label: [45, 180, 900], train: [90, 300, 1200] };

/** Up to this many objects, a project is a first try, whose owner is waiting to see something happen. */
const FIRST_TRY_OBJECTS = 1000;

/** A GPU does the full run in minutes. Without one it takes an hour or more, so it must be asked for. */
export const defaultTimeLimit = (
  job: keyof typeof TIME_LIMITS,
  hasGpu: boolean,
  objects: number,
): number | undefined => (hasGpu ? undefined : TIME_LIMITS[job][objects <= FIRST_TRY_OBJECTS ? 0 : 1]);
