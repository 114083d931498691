/** Main-thread time for each frame, from Chromium's own trace. */
import type { Page } from '@playwright/test';
import { max, quantile, sum } from 'd3-array';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds: the start, the length on the clock, and the processor time of the thread. */
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { data?: { message?: string } };
}

/** In milliseconds, at the 95th percentile over the steps. */
export interface Cost {
  /** The processor time of a step's worst frame. */
  frame: number;
  /** The same by the clock, which also counts waiting for a busy machine. */
  clock: number;
  /** The processor time of all of a step's frames. */
  step: number;
}

const STEP = 'step';

export const nextFrames = (page: Page, count: number): Promise<void> =>
  page.evaluate(async (frames) => {
    for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
  }, count);

/** Every task of the page's main thread, grouped by step and then by frame. A frame ends with the task that renders. */
function framesByStep(events: TraceEvent[]): TraceEvent[][][] {
  const isStep = (event: TraceEvent) => event.args?.data?.message === STEP;
  const main = events.find(isStep);
  const own = events.filter(({ pid, tid }) => pid === main?.pid && tid === main.tid).sort((a, b) => a.ts - b.ts);
  const steps: TraceEvent[][][] = [];
  let busyUntil = 0;
  let rendered = false;
  for (const event of own) {
    if (isStep(event)) steps.push([[]]);
    if (event.name === 'FireAnimationFrame') rendered = true;
    // A task within a task is counted already.
    if (event.name !== 'RunTask' || event.ts < busyUntil) continue;
    busyUntil = event.ts + (event.dur ?? 0);
    if (rendered) steps.at(-1)?.push([]);
    rendered = false;
    steps.at(-1)?.at(-1)?.push(event);
  }
  return steps;
}

/** Traces `count` steps of real input. Each is given `frames` frames to take effect. */
export async function costOf(
  page: Page,
  count: number,
  step: (i: number) => Promise<unknown>,
  frames = 2,
): Promise<Cost> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  for (let i = 0; i < count; i++) {
    await page.evaluate((label) => console.timeStamp(label), STEP);
    await step(i);
    await nextFrames(page, frames);
  }
  const { traceEvents } = JSON.parse(String(await browser?.stopTracing())) as { traceEvents: TraceEvent[] };
  const steps = framesByStep(traceEvents);
  if (steps.length !== count) throw new Error(`The trace holds ${steps.length} of ${count} steps.`);
  const time = (tasks: TraceEvent[], field: 'dur' | 'tdur') => sum(tasks, (task) => task[field]) / 1000;
  const p95 = (cost: (frames: TraceEvent[][]) => number | undefined) => quantile(steps, 0.95, cost) ?? NaN;
  return {
    frame: p95((frames) => max(frames, (tasks) => time(tasks, 'tdur'))),
    clock: p95((frames) => max(frames, (tasks) => time(tasks, 'dur'))),
    step: p95((frames) => time(frames.flat(), 'tdur')),
  };
}
