/** The list of projects. A deleted project keeps all its contents until it is erased. */
import { create } from 'zustand';
import { PROJECT_VERSION } from '../../formats/archive/version';
import { newId } from '../../project/edit';
import { CONTENT_STORES, database, keysOf, type ProjectEntry, transact } from './database';

/** Last opened first. */
export const useCatalogue = create<readonly ProjectEntry[]>(() => []);

export const entryOf = (id: string): ProjectEntry | undefined =>
  useCatalogue.getState().find((entry) => entry.id === id);

/** Reads the list again, since another tab may have changed it. */
export async function refreshCatalogue(): Promise<readonly ProjectEntry[]> {
  const entries = (await (await database()).getAll('projects')).sort((a, b) => b.openedAt - a.openedAt);
  useCatalogue.setState(entries, true);
  return entries;
}

function freeName(name: string): string {
  const taken = new Set(useCatalogue.getState().map((entry) => entry.name));
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name} ${n}`;
  return free;
}

const newEntry = (name: string): ProjectEntry => ({
  id: newId(),
  name: freeName(name),
  version: PROJECT_VERSION,
  openedAt: Date.now(),
});

const UNTITLED = 'Untitled project';

const isUntitled = (name: string) => name.replace(/ \d+$/, '') === UNTITLED;

export async function createEntry(name = UNTITLED): Promise<string> {
  const entry = newEntry(name);
  await transact(['projects'], (transaction) => transaction.objectStore('projects').add(entry));
  await refreshCatalogue();
  return entry.id;
}

const TAB_PROJECT_KEY = 'pinbox-project';

/** Each tab comes back to its own project after a reload. */
export const rememberForTab = (id: string): void => sessionStorage.setItem(TAB_PROJECT_KEY, id);

/** The project that this tab had, else the last one used, else a new one. */
export async function usualProject(except?: string): Promise<string> {
  // Two tabs opened together on a first visit must not make a project each.
  return navigator.locks.request('pinbox-catalogue', async () => {
    const entries = (await refreshCatalogue()).filter((entry) => !entry.deletedAt && entry.id !== except);
    const own = entries.find((entry) => entry.id === sessionStorage.getItem(TAB_PROJECT_KEY));
    return (own ?? entries.at(0))?.id ?? createEntry();
  });
}

export async function updateEntry(id: string, fields: Partial<ProjectEntry>): Promise<void> {
  await transact(['projects'], async (transaction) => {
    const projects = transaction.objectStore('projects');
    const entry = await projects.get(id);
    if (entry) await projects.put({ ...entry, ...fields });
  });
  await refreshCatalogue();
}

/** So that projects can be told apart in the list. A name that the user gave stays. */
export async function nameIfUntitled(id: string, name: string): Promise<void> {
  if (isUntitled(entryOf(id)?.name ?? '')) await updateEntry(id, { name: freeName(name) });
}

/** Copies what is on disk. Image files are shared, so a copy takes little space. */
export async function duplicateEntry(original: ProjectEntry): Promise<void> {
  const entry = { ...newEntry(`${original.name} copy`), version: original.version, openedAt: original.openedAt - 1 };
  await transact(['projects', ...CONTENT_STORES], async (transaction) => {
    await transaction.objectStore('projects').add(entry);
    for (const name of CONTENT_STORES) {
      const store = transaction.objectStore(name);
      const [keys, values] = await Promise.all([
        store.getAllKeys(keysOf(original.id)),
        store.getAll(keysOf(original.id)),
      ]);
      await Promise.all(keys.map(([, key], i) => store.add(values[i], [entry.id, key] as (typeof keys)[number])));
    }
  });
  await refreshCatalogue();
}

/** Whether a project is still as it was made: not renamed, and with nothing ever stored in it. */
export async function isUntouched({ id, name, folder }: ProjectEntry): Promise<boolean> {
  if (!isUntitled(name) || folder) return false;
  const db = await database();
  const counts = await Promise.all(CONTENT_STORES.map((store) => db.count(store, keysOf(id))));
  return !counts.some(Boolean);
}

export async function eraseEntry(id: string): Promise<void> {
  await transact(['projects', ...CONTENT_STORES], (transaction) =>
    Promise.all([
      transaction.objectStore('projects').delete(id),
      ...CONTENT_STORES.map((name) => transaction.objectStore(name).delete(keysOf(id))),
    ]),
  );
  await refreshCatalogue();
}
