/** What the user can do to whole projects. */
import { InputError } from '../../host/input-error';
import { notify, reportFailure } from '../notices';
import { useSession } from '../session';
import { createEntry, duplicateEntry, eraseEntry, isUntouched, updateEntry, usualProject } from '../storage/catalogue';
import { emptyCache, sweepCopies } from '../storage/copies';
import type { ProjectEntry } from '../storage/database';
import { switchProject } from '../storage/open-project';
import { saveNow } from '../storage/outbox';
import { takeLockIfFree } from '../storage/writer-lock';

async function requireSaved(): Promise<void> {
  if (!(await saveNow())) throw new InputError('The open project has changes that could not be saved yet.');
}

export async function newProject(): Promise<void> {
  await requireSaved();
  await switchProject(await createEntry());
}

export async function duplicateProject(entry: ProjectEntry): Promise<void> {
  await requireSaved();
  await duplicateEntry(entry);
}

/** Runs `work` while no tab has the project open. */
async function whileClosed({ id, name }: ProjectEntry, work: () => Promise<void>): Promise<void> {
  const release = await takeLockIfFree(id);
  if (!release) throw new InputError(`“${name}” is open in another tab. Close it there first.`);
  await work().finally(release);
}

export const restoreProject = ({ id }: ProjectEntry): Promise<void> => updateEntry(id, { deletedAt: undefined });

/** Moves a project to the list of deleted ones, with all its contents. */
export async function deleteProject(entry: ProjectEntry): Promise<void> {
  const wasOpen = entry.id === useSession.getState().id;
  if (wasOpen) await switchProject(await usualProject(entry.id));
  await whileClosed(entry, () => updateEntry(entry.id, { deletedAt: Date.now() }));
  async function undo() {
    await restoreProject(entry);
    if (wasOpen) await switchProject(entry.id);
  }
  const action = { label: 'Undo', run: () => void undo().catch(reportFailure) };
  notify({ tone: 'info', text: `Deleted “${entry.name}”.`, action });
}

/** Drops a closed project that was only a place to start from, as on a first visit. */
export async function eraseIfUntouched(entry: ProjectEntry): Promise<void> {
  if (!(await isUntouched(entry))) return;
  // Asked again under the lock, since another tab may have taken it up meanwhile.
  await whileClosed(entry, async () => void ((await isUntouched(entry)) && (await eraseEntry(entry.id))));
}

/** Frees a project's space for good, and uses it for whatever could not be saved. */
export async function eraseProject(entry: ProjectEntry): Promise<void> {
  await whileClosed(entry, () => eraseEntry(entry.id));
  await Promise.all([sweepCopies(), emptyCache()]);
  await saveNow();
}
