import { randomUUID } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { ZipEntry } from '../formats/archive/zip';
import type { ByteSource } from '../host/host';
import { CACHE_FOLDER, readRange } from './host';

const UNPACKED_BUDGET = 512 * 2 ** 20;
/** A larger entry is unpacked to disk, so that memory does not follow the size of a scene. */
const LARGEST_IN_MEMORY = 128 * 2 ** 20;

/** Not in the system's temporary folder, which is often memory. The file has no name, so it goes with the process. */
async function unpackToDisk(entry: ZipEntry) {
  await mkdir(CACHE_FOLDER, { recursive: true });
  const path = join(CACHE_FOLDER, `unpacked-${randomUUID()}`);
  const file = await open(path, 'wx+');
  await rm(path);
  await entry.unpackTo(new WritableStream({ write: (chunk) => file.appendFile(chunk) }));
  return file;
}

/** Makes sources of a zip's entries. An entry is unpacked when it is read. The large and the recent ones are kept. */
export function unpackedSources({ stamp }: ByteSource): (entry: ZipEntry) => ByteSource {
  const blobs = new LRUCache<ZipEntry, Promise<Blob>>({
    maxSize: UNPACKED_BUDGET,
    sizeCalculation: (_, { size }) => size + 1,
    memoMethod: (entry) => entry.blob(),
  });
  return (entry) => {
    const { name, size } = entry;
    let file: ReturnType<typeof unpackToDisk> | undefined;
    const read: ByteSource['read'] = async (offset, length) =>
      size > LARGEST_IN_MEMORY
        ? readRange(await (file ??= unpackToDisk(entry)), size, offset, length)
        : new Uint8Array(await (await blobs.memo(entry)).slice(offset, offset + length).arrayBuffer());
    return { name, size, stamp, read };
  };
}
