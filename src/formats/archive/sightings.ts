/**
 * What lets two copies of a project be merged with no server. Whenever a project leaves or enters as an archive, it
 * notes a fingerprint of each record. A side that has sighted the other's version, and now has another, is the newer.
 */
import * as z from 'zod';
import type { ProjectRecord } from '../../project/records';

/** The image that the record belongs to (empty for a class), the record's kind and id, and its fingerprint. */
export const sightingSchema = z.tuple([z.string(), z.string(), z.int()]);
export type Sighting = z.infer<typeof sightingSchema>;

/** A machine box has no history of its own: it goes with its object. */
export type SharedRecord = Exclude<ProjectRecord, { kind: 'machine' }>;

const isShared = (record: ProjectRecord): record is SharedRecord => record.kind !== 'machine';

/** The same text whatever the order of keys. An absent flag and a false one say the same, and `order` is local. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(
    ([key, field]) => key !== 'order' && field !== undefined && field !== false,
  );
  return `{${fields
    .map(([key, field]) => `${key}:${canonical(field)}`)
    .sort()
    .join()}}`;
}

/** 32-bit FNV-1a. Only versions of one record are ever compared, so that is wide enough. */
export function fingerprint(record: SharedRecord): number {
  const text = canonical(record);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

function imageIdOf(record: SharedRecord): string {
  if (record.kind === 'class') return '';
  return record.kind === 'image' ? record.id : record.imageId;
}

const keyOf = ({ kind, id }: SharedRecord) => `${kind}/${id}`;

export class Sightings {
  private readonly keys = new Set<string>();
  private readonly versions = new Map<string, Sighting>();

  constructor(sightings: Iterable<Sighting> = []) {
    for (const sighting of sightings) this.add(sighting);
  }

  add(sighting: Sighting): void {
    const [, key, print] = sighting;
    this.keys.add(key);
    this.versions.set(`${print}/${key}`, sighting);
  }

  note(records: readonly ProjectRecord[]): this {
    for (const record of records)
      if (isShared(record)) this.add([imageIdOf(record), keyOf(record), fingerprint(record)]);
    return this;
  }

  /** Whether any version of the record was sighted. */
  knows(record: SharedRecord): boolean {
    return this.keys.has(keyOf(record));
  }

  /** Whether this very version was. */
  has(record: SharedRecord): boolean {
    return this.versions.has(`${fingerprint(record)}/${keyOf(record)}`);
  }

  list(): Sighting[] {
    return [...this.versions.values()];
  }
}
