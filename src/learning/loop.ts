/** The one training loop. A method supplies a `Learner`; the loop supplies the schedule, the clock and the reports. */
import type * as tf from '@tensorflow/tfjs';
import { mean } from 'd3-array';
import { adamRates } from '../compute/optimiser';
import type { View, Watch } from './results';

/** How far a run has come. */
export interface Reached {
  /** Steps done. */
  step: number;
  /** From 0 to 1. Every schedule follows this, and so scales with the run's length. */
  share: number;
}

export interface Tick extends Reached {
  /** The run's likely length in steps. Under a time limit it is an estimate. */
  length: number;
  /** For `Optimiser.minimise`. */
  rates: Float32Array;
  watch: Watch;
  /** Whether the step's view, if one is watched, is to be read back. */
  shown: boolean;
}

export interface StepReport {
  /** In the user's words. */
  activity: string;
  losses: Record<string, number>;
  /** Figures that show whether a method is at work, such as how many cells it compared. */
  counts?: Record<string, number>;
  view?: View;
}

export interface Learner {
  /** The mean over the run. */
  flopPerStep: number;
  learningRate: number;
  weightDecay: number;
  /** All that a checkpoint must hold. */
  state: Map<string, tf.Variable>;
  /** Resolves once the step is queued, so that the next batch is made while the device works. */
  queue(tick: Tick): Promise<{ report: Promise<StepReport> }>;
  dispose(): void;
}

export interface Run {
  steps: number;
  maxSeconds?: number;
  /** Where a checkpoint left off. */
  resume?: Reached;
  stop: AbortSignal;
  watch: () => Watch;
}

/** Losses and counts are means over the steps since the last report. */
export interface Progress extends StepReport, Reached {
  secondsLeft?: number;
}

const WARM_UP_SHARE = 0.04;
const REPORT_SECONDS = 0.25;

export async function* trainingLoop(learner: Learner, run: Run): AsyncGenerator<Progress, void> {
  const start = run.resume ?? { step: 0, share: 0 };
  let { step, share } = start;
  // Only the loop's own time counts: not a pause, and not the first step, which compiles the shaders.
  let seconds = 0;
  let reportedAt = -Infinity;
  let pending: Promise<StepReport>[] = [];

  while (share < 1 && step < run.steps && !run.stop.aborted) {
    const began = performance.now();
    const watch = run.watch();
    const due = Boolean(watch.everyStep) || seconds - reportedAt >= REPORT_SECONDS || step + 1 === run.steps;
    if (due && step > start.step) reportedAt = seconds;
    const reached = share + 1 / run.steps;
    const rate = learner.learningRate * Math.min(reached / WARM_UP_SHARE, 1, 1.5 * (1 - share));
    const rates = adamRates(step, rate, learner.weightDecay);
    const { report } = await learner.queue({ step, share, length: (step + 1) / reached, rates, watch, shown: due });
    // A failure is raised below, in its turn.
    report.catch(() => {});
    await pending.at(-1);
    pending.push(report);
    const reports = due ? await Promise.all(pending) : [];
    if (due) await letMessagesIn();

    if (step++ > start.step) seconds += (performance.now() - began) / 1000;
    const byTime = run.maxSeconds ? start.share + seconds / run.maxSeconds : 0;
    share = Math.min(1, Math.max(share, step / run.steps, byTime));
    if (!due) continue;

    pending = [];
    const secondsLeft = seconds ? (seconds * (1 - share)) / (share - start.share) : undefined;
    yield { ...summary(reports, step), step, share, secondsLeft };
  }
  if (pending.length) yield { ...summary(await Promise.all(pending), step), step, share };
}

function summary(reports: StepReport[], step: number): StepReport {
  if (!reports.every(({ losses }) => Number.isFinite(losses.total))) {
    throw new Error(`Training broke down by step ${step}: the loss is no longer a number.`);
  }
  const last = reports[reports.length - 1];
  const means = (part: 'losses' | 'counts') =>
    Object.fromEntries(
      Object.keys(last[part] ?? {}).map((name) => [name, mean(reports, (report) => report[part]?.[name]) ?? 0]),
    );
  return { ...last, losses: means('losses'), counts: means('counts') };
}

/** On a CPU backend every promise is ready at once, so Stop and Ctrl-C would never be heard. Hidden tabs slow timers. */
export function letMessagesIn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}
