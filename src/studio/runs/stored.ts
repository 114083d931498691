/** What runs keep with the open project. */
import { projectStore } from '../storage/storage';

const VERSION = 1;

export const keep = (key: string, value: unknown): Promise<void> => projectStore.put(key, { version: VERSION, value });

export const forget = (key: string): Promise<void> => projectStore.delete(key);

/** A value of another version is left untouched, and reads as absent. */
export async function recall<T>(key: string): Promise<T | undefined> {
  const stored = await projectStore.get<{ version: number; value: T }>(key);
  return stored?.version === VERSION ? stored.value : undefined;
}
