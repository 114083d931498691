/** Reads a project archive. */
import { range } from 'd3-array';
import * as z from 'zod';
import { InputError } from '../../host/input-error';
import { type ProjectRecord, recordSchema } from '../../project/records';
import { checkLimit } from '../limits';
import { checked, parseJson } from '../syntax/json';
import { readLines, within } from '../syntax/text';
import { type Archive, LINES_PER_PART, MANIFEST, manifestSchema, MODEL_FOLDER, partName } from './layout';
import { sightingSchema } from './sightings';
import { refuseNewer } from './version';
import type { ZipEntry } from './zip';

/** Room for a million objects, each with a machine box, and as many suggestions. */
const MAX_LINES = 4_000_000;
/** The longest real record, ground finished for every class, has some 40,000 characters. */
const MAX_LINE_LENGTH = 1_000_000;
/** A few bad lines are skipped and listed. More than this, and the file is not what it claims to be. */
const MAX_FAULTS = 100;

export interface OpenedArchive extends Archive<ZipEntry> {
  /** The records that were left out, and why. */
  faults: InputError[];
}

export const isArchive = (entries: readonly ZipEntry[]): boolean => entries.some(({ name }) => name === MANIFEST);

/** Validates everything but the images and models, which stay packed. */
export async function readArchive(zipName: string, entries: readonly ZipEntry[]): Promise<OpenedArchive> {
  if (!isArchive(entries)) throw new InputError(`is not a Pinbox archive: it has no ${MANIFEST}.`, { file: zipName });
  const reader = new ArchiveReader(zipName, entries);
  const manifest = await reader.manifest();
  const records = await reader.lines('records', manifest.recordParts, recordSchema);
  within(zipName, undefined, () => checkLimit('classes', records.filter(({ kind }) => kind === 'class').length));
  const models = entries.filter(({ name }) => /^models\/[\w-]+$/.test(name));
  const sound = reader.withoutOrphans(records);
  const sightings = await reader.lines('sightings', manifest.sightingParts, sightingSchema);
  return {
    name: manifest.name,
    records: sound,
    // A record that is sighted but was left out would read as deleted in a merge.
    sightings: reader.faults.length ? [] : sightings,
    images: new Map(manifest.images.map(({ id, path }) => [id, reader.entry(path)])),
    models: new Map(models.map((entry) => [entry.name.slice(MODEL_FOLDER.length), entry])),
    faults: reader.faults,
  };
}

class ArchiveReader {
  readonly faults: InputError[] = [];
  private readonly entries: Map<string, ZipEntry>;

  constructor(
    private readonly zipName: string,
    entries: readonly ZipEntry[],
  ) {
    this.entries = new Map(entries.map((entry) => [entry.name, entry]));
  }

  entry(path: string): ZipEntry {
    const entry = this.entries.get(path);
    if (!entry) throw new InputError(`${path} is missing from the archive.`, { file: this.zipName });
    return entry;
  }

  async manifest(): Promise<z.infer<typeof manifestSchema>> {
    const { name, text } = await this.text(MANIFEST);
    return within(name, undefined, () => {
      const json = parseJson(name, text);
      // The version comes first: a newer file need not fit today's schema.
      refuseNewer(checked(z.object({ version: z.int().positive() }), json).version, this.zipName);
      return checked(manifestSchema, json);
    });
  }

  async lines<T>(folder: string, count: number, schema: z.ZodType<T>): Promise<T[]> {
    const tooMany = new InputError(`holds over ${MAX_LINES} ${folder}, which is the limit.`, { file: this.zipName });
    if (count > MAX_LINES / LINES_PER_PART) throw tooMany;
    let values: T[] = [];
    for (const i of range(count)) {
      const file = await this.text(partName(folder, i));
      const read = () => readLines(file, (text, line) => this.value(schema, text, file.name, line));
      values = values.concat(within(file.name, undefined, read));
      if (values.length > MAX_LINES) throw tooMany;
    }
    return values;
  }

  withoutOrphans(records: ProjectRecord[]): ProjectRecord[] {
    const idsOf = (wanted: string) => new Set(records.filter(({ kind }) => kind === wanted).map(({ id }) => id));
    const [images, classes] = [idsOf('image'), idsOf('class')];
    return records.filter((record) => {
      const whole =
        !('imageId' in record) ||
        (images.has(record.imageId) && (record.kind === 'area' || classes.has(record.classId)));
      if (!whole)
        this.fault(new InputError(`the ${record.kind} ${record.id} has no image or no class.`, { file: this.zipName }));
      return whole;
    });
  }

  private async text(path: string): Promise<{ name: string; text: string }> {
    const [name, entry] = [`${this.zipName}/${path}`, this.entry(path)];
    within(name, undefined, () => checkLimit('bytes in a label file', entry.size));
    return { name, text: await (await entry.blob()).text() };
  }

  private value<T>(schema: z.ZodType<T>, text: string, file: string, line: number): T | undefined {
    try {
      if (text.length > MAX_LINE_LENGTH) throw new InputError(`is over ${MAX_LINE_LENGTH} characters long.`);
      return checked(schema, parseJson(file, text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault(new InputError(error.reason, { file, line }));
    }
  }

  private fault(error: InputError): void {
    if (this.faults.push(error) > MAX_FAULTS) throw this.faults[0];
  }
}
