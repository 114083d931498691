/** What a training run has reported so far, folded from its events. */
import type { JobEvent, Scores } from '../../jobs/events';

export type EventOf<T extends JobEvent['type']> = Extract<JobEvent, { type: T }>;

export interface Trace {
  backend?: EventOf<'backend'>;
  plan?: EventOf<'plan'>;
  losses: EventOf<'losses'>[];
  heldOut: { step: number; mAP50: number }[];
  /** The latest, in full. */
  scores?: Scores;
}

export const EMPTY_TRACE: Trace = { losses: [], heldOut: [] };

export function extendTrace(trace: Trace, event: JobEvent): Trace {
  switch (event.type) {
    case 'backend':
      return { ...trace, backend: event };
    case 'plan':
      return { ...trace, plan: event };
    case 'losses':
      return { ...trace, losses: [...trace.losses, event] };
    case 'scores': {
      const { step, scores } = event;
      return { ...trace, scores, heldOut: [...trace.heldOut, { step, mAP50: scores.mAP50 }] };
    }
    default:
      return trace;
  }
}

export const lastStep = (trace: Trace): number => trace.losses.at(-1)?.step ?? 0;

/** Every loss that has appeared, `total` first. Some begin only in a later phase. */
export const lossNames = ({ losses }: Trace): string[] => [
  ...new Set(['total', ...losses.flatMap((event) => Object.keys(event.losses))]),
];
