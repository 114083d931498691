/** Work that was cut short, by a reload or a failure, and can go on from where it last saved. */
import { create } from 'zustand';
import { saveNow } from '../storage/outbox';
import type { JobRequest, TrainingRequest } from './request';
import type { Cursor } from './sections';
import { forget, keep, recall } from './stored';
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

const KEYS = ['label', 'train', 'detect', 'detectCursor'] as const;

export const useUnfinished = create<Unfinished>(() => ({}));

export function setUnfinished<K extends keyof Unfinished>(key: K, value: Unfinished[K]): Promise<void> {
  useUnfinished.setState({ [key]: value });
  return value ? keep(`unfinished/${key}`, value) : forget(`unfinished/${key}`);
}

/** As `setUnfinished`, but what is stored never gets ahead of the edits that the work has made. */
export async function noteProgress<K extends keyof Unfinished>(key: K, value: Unfinished[K]): Promise<void> {
  if (await saveNow()) await setUnfinished(key, value);
  else useUnfinished.setState({ [key]: value });
}

export async function restoreUnfinished(closed: AbortSignal): Promise<void> {
  useUnfinished.setState({}, true);
  const entries = await Promise.all(KEYS.map(async (key) => [key, await recall(`unfinished/${key}`)] as const));
  if (!closed.aborted) useUnfinished.setState(Object.fromEntries(entries));
}
