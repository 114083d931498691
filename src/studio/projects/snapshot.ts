import { recordsOf, sightingsOf } from '../../formats/archive/excerpt';
import type { Archive } from '../../formats/archive/layout';
import { type Sighting, sightingSchema } from '../../formats/archive/sightings';
import type { ImageRecord } from '../../project/records';
import { entryOf } from '../storage/catalogue';
import type { OpenProject } from '../storage/open-project';
import { saveNow } from '../storage/outbox';

export const SIGHTINGS_KEY = 'sightings';

export const storedSightings = async ({ values }: OpenProject): Promise<Sighting[]> =>
  (await values.recall(SIGHTINGS_KEY, sightingSchema.array())) ?? [];

/** Sightings without their records would make the records read as deleted, so the records reach the disk first. */
export async function storeSightings({ values }: OpenProject, sightings: Sighting[]): Promise<void> {
  if (await saveNow()) await values.keep(SIGHTINGS_KEY, sightings);
}

/** The labels of some images as they are in memory, so that what could not be saved is included. */
export async function labelsArchive(open: OpenProject, images: readonly ImageRecord[]): Promise<Archive<Blob>> {
  return {
    name: entryOf(open.id)?.name ?? open.id,
    records: recordsOf(open.project, images),
    sightings: sightingsOf(await storedSightings(open), images),
    images: new Map(),
    models: new Map(),
  };
}
