import { readFileSync } from 'node:fs';
import type { ClassRecord, ImageRecord, ObjectRecord, ProjectRecord } from '../../../project/records';
import { readArchive } from '../archive';
import { readZip } from '../zip';

/** Written by Python's zipfile. It stands for every archive of format 1, and is never regenerated. */
export const VERSION_1 = readFileSync(new URL('version-1.pinbox.zip', import.meta.url));

export const sourceOf = (bytes: Uint8Array, name = 'a.zip') => ({
  name,
  size: bytes.length,
  read: async (offset: number, length: number) => new Uint8Array(bytes.subarray(offset, offset + length)),
});

export const bytesOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer());

export const open = async (bytes: Uint8Array) => readArchive('a.zip', await readZip(sourceOf(bytes)));

export const aClass = (id: string, name = id): ClassRecord => ({
  kind: 'class',
  id,
  order: 0,
  name,
  colour: '#ffd23f',
});

export const anImage = (id: string, fields = {}): ImageRecord => ({
  kind: 'image',
  id,
  order: 0,
  name: `${id}.png`,
  width: 1000,
  height: 1000,
  bytes: 1,
  finished: [],
  heldOut: false,
  ...fields,
});

export const aClick = (id: string, imageId: string, x: number, fields = {}): ObjectRecord => ({
  kind: 'object',
  id,
  order: 0,
  imageId,
  classId: 'car',
  click: { x, y: 50 },
  ...fields,
});

export const archiveOf = (records: ProjectRecord[], fields = {}) => ({
  name: 'Survey',
  records,
  sightings: [],
  images: new Map(),
  models: new Map(),
  ...fields,
});
