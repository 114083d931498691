import type { BackendChoice, DetectOptions, LabelOptions, TrainOptions } from '../../jobs/options';

export type TrainingRequest = { backend: BackendChoice } & (
  { job: 'label'; options: LabelOptions } | { job: 'train'; options: TrainOptions }
);

/** A job to run, as data that can go to the worker and into storage. */
export type JobRequest = TrainingRequest | { job: 'detect'; backend: BackendChoice; options: DetectOptions };

export type TrainingJob = TrainingRequest['job'];

export const MODEL_OF = { label: 'labeller', train: 'detector' } as const;

/** The same request with some options replaced. */
export const withOptions = <R extends JobRequest>(request: R, options: Partial<R['options']>): R => ({
  ...request,
  options: { ...request.options, ...options },
});
