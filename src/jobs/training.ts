/** What the labelling and the training job share: starting a backend, and running the loop with its events. */
import { startBackend } from '../compute/backend';
import { type Learner, type Progress, type Reached, trainingLoop } from '../learning/loop';
import { encodeModel, type Model, type ModelDescription } from '../learning/model-file';
import { readValues } from '../learning/network/weights';
import type { JobContext } from './context';
import type { Job, JobEvent } from './events';
import { EFFORTS, type RunOptions } from './options';

/** A reload loses at most this much training. */
const CHECKPOINT_SECONDS = 15;

export async function backendEvent({ backend, cache, kernels }: JobContext): Promise<JobEvent> {
  return { type: 'backend', ...(await startBackend(backend, cache, kernels)) };
}

/** Makes progress events for work that goes at an even pace. */
export function pace(part: 'prepare' | 'apply', activity: string): (share: number) => JobEvent {
  const began = performance.now();
  return (share) => {
    const secondsLeft = share ? (((performance.now() - began) / 1000) * (1 - share)) / share : undefined;
    return { type: 'progress', part, activity, share, secondsLeft };
  };
}

export interface Course {
  learner: Learner;
  options: RunOptions;
  /** The arithmetic of normal effort. */
  normalFlop: number;
  settings: Record<string, number | boolean>;
  description: ModelDescription;
  /** The checkpoint or model whose values the learner was given. */
  earlier?: Model;
  /** Runs after each report, for whatever else the job has to tell. */
  interlude(progress: Progress): Job;
}

/** Returns how far training came. */
export async function* runCourse(context: JobContext, course: Course): AsyncGenerator<JobEvent, Reached> {
  const { learner, options, earlier } = course;
  const { flopPerStep } = learner;
  const steps = options.steps ?? Math.ceil((EFFORTS[options.effort] * course.normalFlop) / flopPerStep);
  const resume = earlier?.share === undefined ? undefined : { step: earlier.steps, share: earlier.share };
  yield { type: 'plan', steps, flopPerStep, settings: course.settings };

  let reached = resume ?? { step: 0, share: 0 };
  let savedAt = performance.now();
  const { stop, watch } = context;
  for await (const progress of trainingLoop(learner, { steps, maxSeconds: options.maxSeconds, resume, stop, watch })) {
    const { step, share, activity, secondsLeft, losses, counts, view } = progress;
    reached = { step, share };
    yield { type: 'progress', part: 'train', activity, share, secondsLeft };
    if (view) yield { type: 'view', step, view };
    yield* course.interlude(progress);
    yield { type: 'losses', step, flop: step * flopPerStep, losses, counts };
    if (share < 1 && performance.now() - savedAt > 1000 * CHECKPOINT_SECONDS) {
      const values = await readValues(learner.state);
      yield { type: 'checkpoint', step, bytes: encodeModel({ ...course.description, steps: step, share, values }) };
      savedAt = performance.now();
    }
  }
  return reached;
}
