/** What the rest of the studio asks of storage. */
import type { ZodType } from 'zod';
import { messageOf } from '../../host/input-error';
import { followOpenProject } from '../projects/live-copy';
import { watchForBackups } from './backup';
import { usualProject } from './catalogue';
import { sweepCopies } from './copies';
import { openProject, switchProject, useAccess } from './open-project';
import { useSaving } from './outbox';

export { beforeClosing } from './open-project';

/** Opens the usual project, and from then on saves every edit. A failure is shown by `StartupChecks`. */
export async function openStorage(): Promise<void> {
  addEventListener('beforeunload', (event) => useSaving.getState().waiting && event.preventDefault());
  watchForBackups();
  followOpenProject();
  try {
    await switchProject(await usualProject());
    // Only space hangs on this.
    sweepCopies().catch(() => undefined);
  } catch (error) {
    useAccess.setState({ state: 'failed', reason: `The browser's storage cannot be used: ${messageOf(error)}` }, true);
  }
}

/** Resolves to whether every edit so far is on the disk. Unlike `saveNow`, it does not wait for copies of images. */
export async function saveEdits(): Promise<boolean> {
  const { journal } = openProject();
  await journal.flush();
  return !journal.waiting.size;
}

/** The file can be read back at once, and is copied into the browser's storage in the background. */
export const addImageFile = (imageId: string, file: Blob, handle?: FileSystemFileHandle): void =>
  openProject().images.add(imageId, file, handle);

/** Rejects with an `InputError` if the file is missing or has changed. The studio then asks for it. */
export const imageFile = async (imageId: string): Promise<Blob> => openProject().images.file(imageId);

/** Cloneable values kept with the open project. The bytes under `model/…` also travel in its archive. */
export const projectStore = {
  get: async <T>(key: string): Promise<T | undefined> => openProject().values.get<T>(key),
  put: async (key: string, value: unknown): Promise<void> => openProject().values.put(key, value),
  keep: async (key: string, value: unknown): Promise<void> => openProject().values.keep(key, value),
  recall: async <T>(key: string, schema: ZodType<T>): Promise<T | undefined> =>
    openProject().values.recall(key, schema),
  delete: async (key: string): Promise<void> => openProject().values.delete(key),
  list: async (prefix?: string): Promise<string[]> => openProject().values.list(prefix),
};
