/** What the rest of the studio asks of storage. */
import { messageOf } from '../../host/input-error';
import { createEntry, refreshCatalogue } from './catalogue';
import { openProject, switchProject, TAB_PROJECT_KEY, useAccess } from './open-project';
import { useSaving } from './outbox';

export { beforeClosing } from './open-project';

/** The project that this tab had, else the last one used, else a new one. */
export async function usualProject(): Promise<string> {
  // Two tabs opened together on a first visit must not make a project each.
  return navigator.locks.request('pinbox-catalogue', async () => {
    const entries = (await refreshCatalogue()).filter((entry) => !entry.deletedAt);
    const own = entries.find((entry) => entry.id === sessionStorage.getItem(TAB_PROJECT_KEY));
    return (own ?? entries.at(0))?.id ?? createEntry();
  });
}

/** Opens the usual project, and from then on saves every edit. A failure is shown by `StartupChecks`. */
export async function openStorage(): Promise<void> {
  addEventListener('beforeunload', (event) => useSaving.getState().waiting && event.preventDefault());
  try {
    await switchProject(await usualProject());
  } catch (error) {
    useAccess.setState({ state: 'failed', reason: `The browser's storage cannot be used: ${messageOf(error)}` }, true);
  }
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
  delete: async (key: string): Promise<void> => openProject().values.delete(key),
  list: async (prefix?: string): Promise<string[]> => openProject().values.list(prefix),
};
