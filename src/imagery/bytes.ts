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
