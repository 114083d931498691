import type { ByteSource } from './host';

/**
 * Serves small reads that follow one another from one read of `blockBytes`. A read of a file costs a browser a
 * round trip to another process, whatever its size.
 */
export function readingAhead(source: ByteSource, blockBytes: number): ByteSource {
  let last: { start: number; bytes: Uint8Array<ArrayBuffer> } | undefined;
  return {
    ...source,
    async read(offset, length) {
      if (length >= blockBytes) return source.read(offset, length);
      const end = Math.min(offset + length, source.size);
      const held = last && offset >= last.start && end <= last.start + last.bytes.length ? last : undefined;
      const { start, bytes } = held ?? (last = { start: offset, bytes: await source.read(offset, blockBytes) });
      return bytes.slice(offset - start, offset - start + length);
    },
  };
}
