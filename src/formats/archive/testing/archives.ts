import { readFileSync } from 'node:fs';
import { readArchive } from '../archive';
import { readZip } from '../zip';

/** Written by Python's zipfile. It stands for every archive of format 1, and is never regenerated. */
export const VERSION_1 = readFileSync(new URL('version-1.pinbox.zip', import.meta.url));

export const sourceOf = (bytes, name = 'a.zip') => ({
  name,
  size: bytes.length,
  read: async (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)),
});

export const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());

export const open = async (bytes) => readArchive('a.zip', await readZip(sourceOf(bytes)));

export const aClass = (id, name = id) => ({ kind: 'class', id, order: 0, name, colour: '#ffd23f' });

export const anImage = (id, fields = {}) => ({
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

export const aClick = (id, imageId, x, fields = {}) => ({
  kind: 'object',
  id,
  order: 0,
  imageId,
  classId: 'car',
  click: { x, y: 50 },
  ...fields,
});

export const archiveOf = (records, fields = {}) => ({
  name: 'Survey',
  records,
  sightings: [],
  images: new Map(),
  models: new Map(),
  ...fields,
});
