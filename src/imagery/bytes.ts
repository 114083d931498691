import type { ByteSource } from '../host/host';

export const readAll = (source: ByteSource): Promise<Uint8Array<ArrayBuffer>> => source.read(0, source.size);

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** One character for each byte, for comparing with signatures. */
export const charactersOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export const bytesSource = (name: string, bytes: Uint8Array<ArrayBuffer>): ByteSource => ({
  name,
  size: bytes.length,
  read: (offset, length) => Promise.resolve(bytes.subarray(offset, offset + length)),
});

/** Tells files apart without reading them whole: a hash of the size and of 16 evenly spread pieces. */
export async function fingerprint(source: ByteSource): Promise<string> {
  const [pieces, length] = [16, 4096];
  const spacing = Math.max(0, source.size - length) / (pieces - 1);
  const sample = new Uint8Array(pieces * length);
  for (let i = 0; i < pieces; i++) sample.set(await source.read(Math.round(i * spacing), length), i * length);
  const hash = viewOf(new Uint8Array(await crypto.subtle.digest('SHA-256', sample)));
  return `${source.size}-${hash.getBigUint64(0).toString(36)}`;
}
