/** How the user wants to train, and the request that follows from it. */
import { create } from 'zustand';
import {
  type BackendChoice,
  DEFAULT_LABEL_METHOD,
  type LabelOptions,
  type RunOptions,
  type TrainOptions,
} from '../../jobs/options';
import type { Project } from '../../project/project';
import { currentProject } from '../session';
import { defaultTimeLimit } from './estimate';
import { type Model, useModels } from './models';
import { MODEL_OF, type TrainingJob, type TrainingRequest } from './request';
import { heldOutGround } from './training';

interface Habits {
  /** Seconds, or `none`. Left out until the user picks one. */
  timeLimit?: number | 'none';
  /** Whether to start from the model in use. */
  goOn: boolean;
}

export interface Choices {
  backend: BackendChoice;
  /** A real GPU, not a CPU in disguise. */
  hasGpu: boolean;
  label: LabelOptions & Habits;
  train: TrainOptions & Habits;
}

const USUAL: RunOptions & Habits = { effort: 'normal', seed: 0, settings: {}, goOn: true };

export const useChoices = create<Choices>(() => ({
  backend: 'auto',
  hasGpu: false,
  label: { ...USUAL, method: DEFAULT_LABEL_METHOD },
  train: { ...USUAL, method: 'sood++' },
}));

export const choose = <J extends TrainingJob>(job: J, fields: Partial<Choices[J]>): void =>
  useChoices.setState((choices) => ({ [job]: { ...choices[job], ...fields } }));

export async function lookForGpu(): Promise<void> {
  const adapter = await (navigator.gpu as GPU | undefined)?.requestAdapter({ powerPreference: 'high-performance' });
  useChoices.setState({ hasGpu: !!adapter && !adapter.info.isFallbackAdapter });
}

/** A detector that has seen ground which is now held out would make its score too good, so it starts afresh. */
function canGoOn(project: Project, { info, unseenGround }: Model, { method, backbone }: Choices[TrainingJob]): boolean {
  const classes = project.classes();
  const sameClasses =
    classes.length === info.classNames.length && classes.every(({ name }, i) => name === info.classNames[i]);
  const unseen = new Set(unseenGround);
  // A detector can take on new classes.
  const fits = info.kind === 'labeller' ? sameClasses : heldOutGround(project).every((id) => unseen.has(id));
  return info.method === method && info.backbone === backbone?.name && fits;
}

export function currentRequest(job: TrainingJob): TrainingRequest {
  const project = currentProject();
  const choices = useChoices.getState();
  const model = useModels.getState()[MODEL_OF[job]];
  const { backend, hasGpu } = choices;
  const usualLimit = defaultTimeLimit(job, hasGpu && backend !== 'wasm', project.count('object'));
  const { timeLimit = usualLimit, goOn, ...options } = choices[job];
  const from = goOn && model && canGoOn(project, model, choices[job]) ? model.bytes : undefined;
  const maxSeconds = timeLimit === 'none' ? undefined : timeLimit;
  return { job, backend, options: { ...options, from, maxSeconds } } as TrainingRequest;
}
