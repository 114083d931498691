import { archiveFileName } from '../../formats/archive/layout';
import { Sightings } from '../../formats/archive/sightings';
import { writeArchive } from '../../formats/archive/write';
import type { ImageRecord } from '../../project/records';
import { download } from '../download';
import { notify } from '../notices';
import { noteBackup } from '../storage/backup';
import { type OpenProject, openProject } from '../storage/open-project';
import { MODEL_PREFIX } from '../storage/values';
import { labelsArchive, storedSightings, storeSightings } from './snapshot';

export interface ArchiveChoice {
  images: readonly ImageRecord[];
  withImageFiles: boolean;
  withModels: boolean;
}

async function modelsOf({ values }: OpenProject): Promise<Map<string, Blob>> {
  const models = new Map<string, Blob>();
  for (const key of await values.list(MODEL_PREFIX)) {
    const bytes = await values.get<Uint8Array<ArrayBuffer>>(key);
    if (bytes) models.set(key.slice(MODEL_PREFIX.length), new Blob([bytes]));
  }
  return models;
}

export async function saveArchive({ images, withImageFiles, withModels }: ArchiveChoice): Promise<void> {
  const open = openProject();
  const archive = await labelsArchive(open, images);
  if (withModels) archive.models = await modelsOf(open);
  const missing: string[] = [];
  for (const { id, name } of withImageFiles ? images : []) {
    const file = await open.images.file(id).catch(() => undefined);
    if (file) archive.images.set(id, file);
    else missing.push(name);
  }
  archive.sightings = new Sightings(archive.sightings).note(archive.records).list();
  download(archiveFileName(archive.name), await writeArchive(archive));

  await storeSightings(open, new Sightings((await storedSightings(open)).concat(archive.sightings)).list());
  if (images.length === open.project.count('image')) noteBackup();
  if (missing.length) {
    notify({
      tone: 'error',
      text: 'The archive has the labels of these images, but not their files.',
      details: missing,
    });
  }
}
