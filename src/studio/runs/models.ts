/** The open project's trained models: the two in use, and the earlier ones to compare or go back to. */
import * as z from 'zod';
import { create } from 'zustand';
import type { ModelInfo } from '../../jobs/events';
import { newId } from '../../project/edit';
import { currentProject } from '../session';
import { projectStore } from '../storage/storage';
import { restoreMinScores, setMinScores } from './min-scores';
import { classIdsOf } from './model-classes';
import { bytesSchema, pastRunSchema } from './schemas';
import { EMPTY_TRACE, type Trace } from './trace';

export interface PastRun extends Trace {
  id: string;
  info: ModelInfo;
  /** In milliseconds since 1970. */
  endedAt: number;
  /** The images and areas that training was kept away from, as `heldOutGround` names them. */
  unseenGround: string[];
  /** The ids that its classes had when it was trained here. */
  classIds?: string[];
  /** For a model that was loaded, not trained here. */
  fileName?: string;
}

type Bytes = Uint8Array<ArrayBuffer>;

export interface Model extends PastRun {
  bytes: Bytes;
}

interface Models {
  labeller?: Model;
  detector?: Model;
  /** Newest first. */
  runs: readonly PastRun[];
}

export const useModels = create<Models>(() => ({ runs: [] }));

/** Sets the score sliders to a detector's own thresholds. */
export function applyThresholds(detector: PastRun): void {
  const { classNames, thresholds = [] } = detector.info;
  const ids = classIdsOf(currentProject(), detector);
  setMinScores(new Map(thresholds.map((score, i) => [ids.get(classNames[i]) ?? '', score])));
}

function adopt(model: Model, keepMinScores = false): void {
  useModels.setState({ [model.info.kind]: model });
  if (model.info.kind === 'detector' && !keepMinScores) applyThresholds(model);
}

/** The bytes under `model/…` are the ones that travel in the project's archive. */
async function putInUse(model: Model): Promise<void> {
  const { kind } = model.info;
  adopt(model);
  await Promise.all([projectStore.put(`model/${kind}`, model.bytes), projectStore.keep(`in-use/${kind}`, model.id)]);
}

/** Adds a model to the runs, or brings its entry up to date, and puts it in use. */
export async function storeModel(model: Model): Promise<void> {
  const { bytes, ...run } = model;
  useModels.setState(({ runs }) => ({ runs: [run, ...runs.filter(({ id }) => id !== run.id)] }));
  await Promise.all([
    projectStore.keep(`weights/${run.id}`, bytes),
    projectStore.keep(`run/${run.id}`, run),
    putInUse(model),
  ]);
}

export async function loadModel(bytes: Bytes, fileName: string): Promise<ModelInfo> {
  const { describeModel } = await import('../../jobs/model');
  const info = describeModel(bytes, fileName);
  await storeModel({ ...EMPTY_TRACE, id: newId(), endedAt: Date.now(), info, bytes, fileName, unseenGround: [] });
  return info;
}

export async function goBackTo(run: PastRun): Promise<void> {
  const bytes = await projectStore.recall(`weights/${run.id}`, bytesSchema);
  if (!bytes) throw new Error('That model is no longer stored in this browser.');
  await putInUse({ ...run, bytes });
}

export async function deleteRun({ id }: PastRun): Promise<void> {
  useModels.setState(({ runs }) => ({ runs: runs.filter((run) => run.id !== id) }));
  await Promise.all([projectStore.delete(`run/${id}`), projectStore.delete(`weights/${id}`)]);
}

export async function restoreModels(closed: AbortSignal): Promise<void> {
  useModels.setState({ runs: [] }, true);
  const hasMinScores = await restoreMinScores(closed);
  if (closed.aborted) return;
  const stored = await Promise.all(
    (await projectStore.list('run/')).map((key) => projectStore.recall(key, pastRunSchema)),
  );
  const runs = stored.filter((run) => !!run).sort((a, b) => b.endedAt - a.endedAt);
  if (closed.aborted) return;
  useModels.setState({ runs });
  for (const kind of ['labeller', 'detector']) {
    const [bytes, id] = await Promise.all([
      projectStore.get<Bytes>(`model/${kind}`),
      projectStore.recall(`in-use/${kind}`, z.string()),
    ]);
    if (closed.aborted || !bytes) continue;
    const run = runs.find((past) => past.id === id);
    if (run) adopt({ ...run, bytes }, hasMinScores);
    else await loadModel(bytes, `the archive's ${kind}`);
  }
}
