/** The one long job that may be under way: its state, its pace, and its second try after a failure. */
import { create } from 'zustand';
import { messageOf } from '../../host/input-error';
import type { JobEvent } from '../../jobs/events';
import type { ProjectRecord } from '../../project/records';
import { notify } from '../notices';
import { isInputError } from '../workers/remote';
import { endJob, runJob } from './jobs';
import type { JobRequest } from './request';
import { type EventOf, extendTrace, type Trace } from './trace';
import { currentWatch, see } from './watching';

/** `stepping` runs to the end of a step, and then becomes `paused`. */
export type Pace = 'running' | 'stepping' | 'paused' | 'stopping';

export interface Run {
  job: JobRequest['job'];
  method?: string;
  pace: Pace;
  progress?: EventOf<'progress'>;
  trace: Trace;
  abandoner: AbortController;
}

export const useRun = create<Run | undefined>(() => undefined);

const updateRun = (fields: Partial<Run>): void => useRun.setState((run) => run && { ...run, ...fields }, true);

export const setPace = (pace: Pace): void => updateRun({ pace });

const hasPace = (pace: Pace) => useRun.getState()?.pace === pace;

const until = (condition: () => boolean) =>
  new Promise<void>((resolve) => {
    if (condition()) return resolve();
    const unsubscribe = useRun.subscribe(() => {
      if (!condition()) return;
      unsubscribe();
      resolve();
    });
  });

/** Training delivers what it has learnt. Detection has stored each section, so it is simply left. */
export async function windUp(): Promise<void> {
  const run = useRun.getState();
  if (run?.job === 'detect') run.abandoner.abort();
  setPace('stopping');
  await until(() => !useRun.getState());
}

/** Leaves the run at once. What it has stored stays, so it can be resumed. */
export function abandonRun(): void {
  useRun.getState()?.abandoner.abort();
  endJob();
}

function show(event: JobEvent): void {
  const run = useRun.getState();
  if (event.type === 'view') see(event.step, event.view, !hasPace('running'));
  else if (event.type === 'progress') updateRun({ progress: event });
  else if (run) updateRun({ trace: extendTrace(run.trace, event) });
  if (event.type === 'losses' && hasPace('stepping')) setPace('paused');
}

export interface Work {
  /** A new object whenever the work has saved its progress. */
  lastSaved: () => object;
  /** What is left to do from there. */
  remainder: () => { request: JobRequest; trace: Trace };
  records: readonly ProjectRecord[];
  /** Such events are neither shown nor handed to `onEvent`. */
  ignores?: (event: JobEvent) => boolean;
  onEvent: (event: JobEvent) => void | Promise<void>;
}

async function attempt({ remainder, records, ignores, onEvent }: Work, abandon: AbortSignal): Promise<void> {
  const { request, trace } = remainder();
  updateRun({ trace, progress: undefined });
  await runJob(request, records, {
    abandon,
    shouldStop: () => hasPace('stopping'),
    watch: () => ({ ...currentWatch(), everyStep: hasPace('stepping') }),
    async onEvent(event) {
      if (ignores?.(event)) return;
      show(event);
      await onEvent(event);
      await until(() => !hasPace('paused'));
    },
  });
}

const NAMES = { label: 'Learning', train: 'Training', detect: 'Detection' };

/** A failure is tried again from the last checkpoint, unless the last try failed from that checkpoint too. */
async function persevere(work: Work, abandon: AbortSignal): Promise<boolean> {
  const name = NAMES[work.remainder().request.job];
  for (let retriedFrom; ; retriedFrom = work.lastSaved()) {
    try {
      await attempt(work, abandon);
      return !abandon.aborted;
    } catch (error) {
      if (abandon.aborted) return false;
      const cause = messageOf(error).replace(/\.$/, '');
      if (isInputError(error) || retriedFrom === work.lastSaved()) {
        notify({ tone: 'error', text: `${name} stopped: ${cause}. Your labels and your last good model are kept.` });
        return false;
      }
      notify({ tone: 'info', text: `${name} was interrupted: ${cause}. It goes on from where it last saved.` });
    }
  }
}

/** Runs `work` as the current run, and says whether it came to its end. */
export async function conduct(work: Work): Promise<boolean> {
  if (useRun.getState()) return false;
  const { request, trace } = work.remainder();
  const abandoner = new AbortController();
  const method = request.job === 'detect' ? undefined : request.options.method;
  useRun.setState({ job: request.job, method, pace: 'running', trace, abandoner }, true);
  const completed = await persevere(work, abandoner.signal);
  useRun.setState(undefined, true);
  return completed;
}
