/** Work that was cut short, by a reload or a failure, and can go on from where it last saved. */
import { create } from 'zustand';
import { projectStore, saveEdits } from '../storage/storage';
import type { JobRequest, TrainingRequest } from './request';
import { checkpointSchema, cursorSchema, searchSchema } from './schemas';
import type { Cursor } from './sections';
import type { Trace } from './trace';

export interface Checkpoint {
  /** With the checkpoint's bytes as its `from`. */
  request: TrainingRequest;
  trace: Trace;
  unseenGround: string[];
}

export interface Search {
  request: Extract<JobRequest, { job: 'detect' }>;
  /** By the model's class names. */
  classIds: ReadonlyMap<string, string>;
}

interface Unfinished {
  label?: Checkpoint;
  train?: Checkpoint;
  detect?: Search;
  /** Apart from `detect`, which is large and does not change as it goes. */
  detectCursor?: Cursor;
}

export const useUnfinished = create<Unfinished>(() => ({}));

export function setUnfinished<K extends keyof Unfinished>(key: K, value: Unfinished[K]): Promise<void> {
  useUnfinished.setState({ [key]: value });
  return value ? projectStore.keep(`unfinished/${key}`, value) : projectStore.delete(`unfinished/${key}`);
}

/** As `setUnfinished`, but what is stored never gets ahead of the edits that the work has made. */
export async function noteProgress<K extends keyof Unfinished>(key: K, value: Unfinished[K]): Promise<void> {
  if (await saveEdits()) await setUnfinished(key, value);
  else useUnfinished.setState({ [key]: value });
}

export async function restoreUnfinished(closed: AbortSignal): Promise<void> {
  useUnfinished.setState({}, true);
  const [label, train, detect, detectCursor] = await Promise.all([
    projectStore.recall('unfinished/label', checkpointSchema),
    projectStore.recall('unfinished/train', checkpointSchema),
    projectStore.recall('unfinished/detect', searchSchema),
    projectStore.recall('unfinished/detectCursor', cursorSchema),
  ]);
  if (!closed.aborted) useUnfinished.setState({ label, train, detect, detectCursor });
}
