/** The safetensors format: the header's length in 8 bytes, the header as JSON, and then the tensors' bytes. */
import * as z from 'zod';
import { messageOf } from '../host/input-error';

const MAX_HEADER_BYTES = 4 * 2 ** 20;

const headerSchema = z.looseObject({ __metadata__: z.record(z.string(), z.string()).default({}) });
const entrySchema = z.object({
  dtype: z.literal('F32'),
  shape: z.array(z.int().min(0)),
  data_offsets: z.tuple([z.int().min(0), z.int().min(0)]),
});

export interface StoredTensor {
  shape: number[];
  values: Float32Array;
}

export interface TensorFile {
  metadata: Partial<Record<string, string>>;
  names: string[];
  /** Throws unless the tensor is there, whole, finite and of float32. Each may be read once. */
  read(name: string): StoredTensor;
}

export const countOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

export function encodeTensors(
  metadata: Record<string, string>,
  tensors: [name: string, StoredTensor][],
): Uint8Array<ArrayBuffer> {
  let end = 0;
  const entries = tensors.map(
    ([name, { shape, values }]) =>
      [name, { dtype: 'F32', shape, data_offsets: [end, (end += values.byteLength)] }] as const,
  );
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  // The format lets spaces pad the header, which aligns the numbers.
  const start = 8 + 8 * Math.ceil(header.length / 8);
  const bytes = new Uint8Array(start + end).fill(0x20, 8, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - 8), true);
  bytes.set(header, 8);
  tensors.forEach(([, { values }], i) =>
    new Float32Array(bytes.buffer, start + entries[i][1].data_offsets[0]).set(values),
  );
  return bytes;
}

/** Nothing when the bytes are of another format. Throws when the header is damaged. */
export function openTensors(bytes: Uint8Array): TensorFile | undefined {
  if (bytes[8] !== '{'.charCodeAt(0)) return undefined;
  const headerBytes = Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (headerBytes > MAX_HEADER_BYTES) return undefined;
  if (8 + headerBytes > bytes.length) throw new Error('it is cut short');
  const header = new TextDecoder().decode(bytes.subarray(8, 8 + headerBytes));
  const { __metadata__: metadata, ...entries } = headerSchema.parse(JSON.parse(header));
  const data = bytes.subarray(8 + headerBytes);
  // Tensors that shared their bytes could make a small file fill the memory.
  let unread = data.length;
  return {
    metadata,
    names: Object.keys(entries),
    read(name) {
      if (!Object.hasOwn(entries, name)) throw new Error(`"${name}" is missing`);
      const { shape, data_offsets } = entrySchema.parse(entries[name]);
      const [from, to] = data_offsets;
      if (to - from !== 4 * countOf(shape)) throw new Error(`"${name}" has the wrong length`);
      if (to > data.length || (unread -= to - from) < 0) throw new Error('it is cut short');
      const values = new Float32Array(new Uint8Array(data.subarray(from, to)).buffer);
      if (!values.every(Number.isFinite)) throw new Error(`"${name}" holds something that is no number`);
      return { shape, values };
    },
  };
}

/** Why a file could not be read, in one line. */
export function faultOf(error: unknown): string {
  if (!(error instanceof z.ZodError)) return messageOf(error);
  const [{ path, message }] = error.issues;
  return path.length ? `${path.join('.')}: ${message}` : message;
}
