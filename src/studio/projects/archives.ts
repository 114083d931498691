/** Takes an archive in: as a project of its own, or merged into the open one. */
import { type OpenedArchive, readArchive } from '../../formats/archive/archive';
import { type Difference, mergeEdit, type MergePlan, planMerge } from '../../formats/archive/merge';
import { Sightings } from '../../formats/archive/sightings';
import { readZip, type ZipEntry } from '../../formats/archive/zip';
import { InputError, messageOf } from '../../host/input-error';
import type { Edit } from '../../project/edit';
import { Project } from '../../project/project';
import { blobSource } from '../host';
import { notify } from '../notices';
import { commit } from '../session';
import { createEntry, entryOf, eraseEntry } from '../storage/catalogue';
import { sweepCopies } from '../storage/copies';
import { ImageFiles } from '../storage/image-files';
import { appendToJournal } from '../storage/journal';
import { type OpenProject, openProject, switchProject } from '../storage/open-project';
import { describeFailure, saveNow } from '../storage/outbox';
import { MODEL_PREFIX, versioned, writeValues } from '../storage/values';
import { retryImages } from '../tiles/bitmaps';
import { eraseIfUntouched } from './actions';
import { showDialog, whileWorking } from './dialogs';
import { SIGHTINGS_KEY, storedSightings, storeSightings } from './snapshot';

/** Unpacking waits for the disk after this much, so that a large archive is never all in memory. */
const UNPACKED_AHEAD_BYTES = 64 * 2 ** 20;
/** And after this many files, so that the progress shown is the disk's. */
const UNPACKED_AHEAD_FILES = 500;

/** With nothing in the open project to merge into, the archive opens at once. Otherwise the user is asked. */
export async function openArchive({ name, blob }: { name: string; blob: Blob }): Promise<void> {
  const open = openProject();
  const { archive, plan } = await whileWorking('Reading the archive', async () => {
    const archive = await readArchive(name, await readZip(blobSource(name, blob)));
    const canMerge = open.project.count('image') > 0;
    return { archive, plan: canMerge && planMerge(open.project, await storedSightings(open), archive) };
  });
  if (plan) showDialog({ kind: 'merge', archive, plan });
  else await openAsProject(archive);
}

/** Hands each file that unpacks to `take`, and returns the faults of the rest. */
async function unpack(
  entries: Iterable<[string, ZipEntry]>,
  take: (key: string, blob: Blob) => void,
): Promise<string[]> {
  const faults: string[] = [];
  const all = [...entries];
  const unpacked: [key: string, blob: Blob][] = [];
  let ahead = 0;
  for (const [i, [key, entry]] of all.entries()) {
    await entry.blob().then(
      (blob) => unpacked.push([key, blob]),
      (error: unknown) => faults.push(messageOf(error)),
    );
    ahead += entry.size;
    if (ahead < UNPACKED_AHEAD_BYTES && (i + 1) % UNPACKED_AHEAD_FILES && i + 1 < all.length) continue;
    // Together, so that small images share a file on the disk.
    for (const [key, blob] of unpacked.splice(0)) take(key, blob);
    await saveNow();
    showDialog({ kind: 'working', activity: 'Unpacking the archive', share: (i + 1) / all.length });
    ahead = 0;
  }
  return faults;
}

function reportFaults(archive: OpenedArchive, unpacking: string[]): void {
  const details = [...archive.faults.map(messageOf), ...unpacking];
  if (details.length) notify({ tone: 'error', text: 'Parts of the archive are damaged, and were left out.', details });
}

async function store(id: string, archive: OpenedArchive): Promise<string[]> {
  await appendToJournal(id, archive.records);
  const sightings = new Sightings(archive.sightings).note(archive.records).list();
  const values: [string, unknown][] = [[SIGHTINGS_KEY, versioned(sightings)]];
  const models: [string, Blob][] = [];
  const faults = await unpack(archive.models, (name, blob) => models.push([name, blob]));
  for (const [name, blob] of models) values.push([MODEL_PREFIX + name, new Uint8Array(await blob.arrayBuffer())]);
  await writeValues(id, values);
  const images = new ImageFiles(id, new Project());
  return faults.concat(await unpack(archive.images, (imageId, blob) => images.add(imageId, blob)));
}

export const openAsProject = (archive: OpenedArchive): Promise<void> =>
  whileWorking('Opening the archive', async () => {
    const left = entryOf(openProject().id);
    const id = await createEntry(archive.name);
    const faults = await store(id, archive).catch(async (error: unknown) => {
      await eraseEntry(id).then(sweepCopies);
      throw new InputError(`The archive was not opened. ${describeFailure(error)}`);
    });
    await switchProject(id);
    // Only the tidiness of the list hangs on this.
    if (left) await eraseIfUntouched(left).catch(() => undefined);
    reportFaults(archive, faults);
  });

/** Undoing a merge must also forget what it sighted, or merging the same archive again would bring nothing. */
function forgetOnUndo({ project, values }: OpenProject, [first]: Edit, earlier: unknown): void {
  const stop = project.subscribe((edit) => {
    if (!edit.some(({ before, after }) => before === first.after && after === first.before)) return;
    stop();
    void values.keep(SIGHTINGS_KEY, earlier);
  });
}

/** One undo step. `conceded` are the conflicts in which their side wins. */
export const merge = (archive: OpenedArchive, plan: MergePlan, conceded: Iterable<Difference>): Promise<void> =>
  whileWorking('Merging the archive', async () => {
    const open = openProject();
    const wanted: [string, ZipEntry][] = [];
    for (const [theirId, entry] of archive.images) {
      const id = plan.localId(theirId);
      const present = await open.images.file(id).catch(() => undefined);
      if (!present) wanted.push([id, entry]);
    }
    const faults = await unpack(wanted, (id, blob) => open.images.add(id, blob));
    const earlier = await storedSightings(open);
    const edit = mergeEdit(open.project, plan, conceded);
    commit(edit);
    if (edit.length) forgetOnUndo(open, edit, earlier);
    retryImages();
    await storeSightings(open, plan.sightings);
    reportFaults(archive, faults);
  });
