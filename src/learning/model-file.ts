/** Models and checkpoints as safetensors files, with Pinbox's own description in the metadata. No TensorFlow.js here. */
import * as z from 'zod';
import { InputError, messageOf } from '../host/input-error';
import { networkSchema, sizedLayers, tensorShapes } from './network/description';

export const MODEL_VERSION = 1;

const MAX_HEADER_BYTES = 4 * 2 ** 20;

const common = {
  method: z.string(),
  classNames: z.array(z.string()).min(1),
  steps: z.int().nonnegative(),
  networks: z.array(networkSchema).min(1),
  /** Only in a checkpoint, which also holds the optimiser: how much of the run is done. */
  share: z.number().min(0).max(1).optional(),
};

const descriptionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('labeller'), ...common }),
  z.object({
    kind: z.literal('detector'),
    ...common,
    /** Network pixels per image pixel, falling: the pyramid that the detector looks at. */
    scales: z.array(z.number().min(1e-4).max(8)).min(1).max(16),
    /** The ground size of an image pixel that `scales` assume, where the training images had one. */
    metresPerPixel: z.number().positive().optional(),
    thresholds: z.array(z.number().min(0).max(1)),
  }),
]);

const headerSchema = z.looseObject({ __metadata__: z.object({ pinbox_version: z.string(), pinbox: z.string() }) });
const entrySchema = z.object({ dtype: z.literal('F32'), data_offsets: z.tuple([z.int().min(0), z.int().min(0)]) });

export type ModelDescription = z.infer<typeof descriptionSchema>;
export type Model<Kind = ModelDescription['kind']> = Extract<ModelDescription, { kind: Kind }> & {
  values: Map<string, Float32Array>;
};

const shapesOf = ({ networks }: ModelDescription) => new Map(networks.flatMap(sizedLayers).flatMap(tensorShapes));

export function encodeModel({ values, ...description }: Model): Uint8Array<ArrayBuffer> {
  const shapes = shapesOf(description);
  let end = 0;
  const entries = [...values].map(([name, { length, byteLength }]) => {
    const entry = { dtype: 'F32', shape: shapes.get(name) ?? [length], data_offsets: [end, (end += byteLength)] };
    return [name, entry] as const;
  });
  const metadata = { pinbox_version: String(MODEL_VERSION), pinbox: JSON.stringify(description) };
  const header = new TextEncoder().encode(JSON.stringify({ __metadata__: metadata, ...Object.fromEntries(entries) }));
  // The format lets spaces pad the header, which aligns the numbers.
  const start = 8 + 8 * Math.ceil(header.length / 8);
  const bytes = new Uint8Array(start + end).fill(0x20, 8, start);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(start - 8), true);
  bytes.set(header, 8);
  for (const [name, { data_offsets }] of entries) {
    new Float32Array(bytes.buffer, start + data_offsets[0]).set(values.get(name) as Float32Array);
  }
  return bytes;
}

export function decodeModel(bytes: Uint8Array, file: string): Model {
  const refuse = (reason: string) => new InputError(reason, { file });
  const headerBytes = bytes.length < 8 ? 0 : Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (bytes[8] !== '{'.charCodeAt(0) || headerBytes > MAX_HEADER_BYTES) throw refuse('is not a Pinbox model.');
  try {
    const header = headerSchema.safeParse(JSON.parse(new TextDecoder().decode(bytes.subarray(8, 8 + headerBytes))));
    if (!header.success) throw refuse('is not a Pinbox model.');
    const { __metadata__: metadata, ...entries } = header.data;
    if (Number(metadata.pinbox_version) > MODEL_VERSION) throw refuse('was made by a newer Pinbox. Update to open it.');
    const description = descriptionSchema.parse(JSON.parse(metadata.pinbox));
    const model = { ...description, values: readTensors(entries, bytes.subarray(8 + headerBytes)) };
    for (const [name, shape] of shapesOf(description)) {
      if (model.values.get(name)?.length !== shape.reduce((a, b) => a * b)) throw new Error(`"${name}" is missing`);
    }
    return model;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(`is a damaged model (${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}).`);
  }
}

function readTensors(entries: Record<string, unknown>, data: Uint8Array): Map<string, Float32Array> {
  let unread = data.length;
  return new Map(
    Object.entries(entries).map(([name, entry]) => {
      const [from, to] = entrySchema.parse(entry).data_offsets;
      if (to > data.length || to < from || (unread -= to - from) < 0) throw new Error('it is cut short');
      const values = new Float32Array(new Uint8Array(data.subarray(from, to)).buffer);
      if (!values.every(Number.isFinite)) throw new Error(`"${name}" holds something that is no number`);
      return [name, values];
    }),
  );
}
