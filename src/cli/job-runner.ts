/** Runs a job in the terminal: progress on stderr, Ctrl-C as Stop, and the trace. */
import type { JobContext } from '../jobs/context';
import type { Job, JobEvent, Scores } from '../jobs/events';
import { nodeHost } from './host';
import type { OpenedImages } from './images';
import type { JobFlags } from './job-options';
import { Trace } from './job-trace';

/** The shell's exit code for a process ended by SIGINT. */
const INTERRUPTED = 130;

export interface JobSummary {
  backend?: string;
  adapter?: string;
  kernels?: string;
  steps?: number;
  teraflop?: number;
  losses?: Record<string, number>;
  heldOut?: ReturnType<typeof briefScores>;
  stopped: boolean;
  seconds: number;
}

/** As percentages. */
export const briefScores = ({ against, mAP50, classes }: Scores) => ({
  against,
  mAP50: Math.round(1000 * mAP50) / 10,
  classes: Object.fromEntries(classes.map(({ className, ap }) => [className, Math.round(1000 * ap) / 10])),
});

export async function runJob(
  { project, imagery, paths }: OpenedImages,
  flags: JobFlags,
  start: (context: JobContext) => Job,
  onEvent: (event: JobEvent) => void | Promise<void>,
): Promise<JobSummary> {
  const trace = flags.trace === undefined ? undefined : new Trace(flags.trace, paths);
  await trace?.check();

  const stopping = new AbortController();
  let firstAt = Infinity;
  const stop = () => {
    // npx hands on the signal that the terminal has already sent, so one press can arrive twice.
    if (performance.now() - firstAt > 1000) process.exit(INTERRUPTED);
    if (stopping.signal.aborted) return;
    firstAt = performance.now();
    console.error('\nStopping, and keeping what is done. Press Ctrl-C again to quit at once.');
    stopping.abort();
  };
  process.on('SIGINT', stop);

  const began = performance.now();
  const summary: JobSummary = { stopped: false, seconds: 0 };
  const line = new ProgressLine();
  const watch = () => trace?.watch(project) ?? {};
  try {
    for await (const event of start({
      project,
      imagery,
      backend: flags.backend,
      kernels: flags.kernels,
      cache: nodeHost.cache,
      stop: stopping.signal,
      watch,
    })) {
      if (event.type === 'backend' && !summary.backend) {
        Object.assign(summary, { backend: event.name, adapter: event.adapter, kernels: event.variant });
        line.say(`Running on ${event.name}${event.adapter ? ` (${event.adapter})` : ''}.`);
      }
      if (event.type === 'progress') line.show(event);
      if (event.type === 'losses')
        Object.assign(summary, { steps: event.step, teraflop: event.flop / 1e12, losses: event.losses });
      if (event.type === 'scores') {
        summary.heldOut = briefScores(event.scores);
        line.say(
          `Step ${event.step}: mAP50 ${summary.heldOut.mAP50} on held-out ground, against ${event.scores.against}.`,
        );
      }
      await trace?.record(event);
      await onEvent(event);
    }
  } finally {
    process.off('SIGINT', stop);
    line.clear();
    await trace?.finish();
  }
  return { ...summary, stopped: stopping.signal.aborted, seconds: Math.round(performance.now() - began) / 1000 };
}

/** One line that is rewritten in a terminal. A log gets a new line now and then. */
class ProgressLine {
  private shown = { at: -Infinity, activity: '' };

  show({ activity, share, secondsLeft }: Extract<JobEvent, { type: 'progress' }>): void {
    const { isTTY } = process.stderr;
    if (activity === this.shown.activity && performance.now() - this.shown.at < (isTTY ? 200 : 15_000)) return;
    this.shown = { at: performance.now(), activity };
    const seconds = Math.ceil(secondsLeft ?? 0);
    const left = seconds ? `, ${seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left` : '';
    this.clear();
    process.stderr.write(`${activity}: ${Math.floor(100 * share)}%${left}${isTTY ? '' : '\n'}`);
  }

  say(text: string): void {
    this.clear();
    console.error(text);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
