import { LRUCache } from 'lru-cache';
import type { ZipEntry } from '../formats/archive/zip';
import type { ByteSource } from '../host/host';

/** A larger entry is still kept, but alone. */
const UNPACKED_BUDGET = 512 * 2 ** 20;

/** Makes sources of a zip's entries. An entry is unpacked when it is read, and the recent ones are kept. */
export function unpackedSources(): (entry: ZipEntry) => ByteSource {
  const blobs = new LRUCache<ZipEntry, Promise<Blob>>({
    maxSize: UNPACKED_BUDGET,
    sizeCalculation: (_, { size }) => Math.min(size + 1, UNPACKED_BUDGET),
    memoMethod: (entry) => entry.blob(),
  });
  return (entry) => ({
    name: entry.name,
    size: entry.size,
    read: async (offset, length) =>
      new Uint8Array(await (await blobs.memo(entry)).slice(offset, offset + length).arrayBuffer()),
  });
}
