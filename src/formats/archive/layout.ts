/** A project as one zip. docs/storage.md describes the layout. */
import * as z from 'zod';
import type { ProjectRecord } from '../../project/records';
import { encodedName } from '../paths';
import type { Sighting } from './sightings';

export const MANIFEST = 'pinbox.json';
export const MODEL_FOLDER = 'models/';
/** Long lists go into several files of one JSON value a line, so that no string grows with the project. */
export const LINES_PER_PART = 50_000;

export const manifestSchema = z.object({
  name: z.string().min(1),
  recordParts: z.int().nonnegative(),
  sightingParts: z.int().nonnegative(),
  images: z.array(z.object({ id: z.string(), path: z.string() })),
});

export interface Archive<File> {
  name: string;
  records: ProjectRecord[];
  sightings: Sighting[];
  /** By image id. An image may have no file. */
  images: Map<string, File>;
  /** By name. */
  models: Map<string, File>;
}

export const archiveFileName = (projectName: string): string => `${encodedName(projectName)}.pinbox.zip`;

export const partName = (folder: string, index: number): string => `${folder}/${index + 1}.jsonl`;
