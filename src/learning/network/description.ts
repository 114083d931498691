/** Networks as data. One description is run, counted for effort, stored in the model file and written as ONNX. */
import { sum } from 'd3-array';
import * as z from 'zod';

const name = z.string().min(1);
const channels = z
  .int()
  .min(1)
  .max(1 << 16);

const layerSchema = z.discriminatedUnion('op', [
  z.object({
    /** With "same" padding. Given rows of numbers in place of a map, a convolution of size 1 is a dense layer. */
    op: z.literal('conv'),
    name,
    /** An earlier layer; by default the one before. */
    from: name.optional(),
    channels,
    size: z.int().min(1).max(7),
    stride: z.int().min(1).max(2),
    /** `norm` is batch normalisation and then ReLU. The other two add a bias first. */
    then: z.enum(['norm', 'relu', 'nothing']),
    /** Its values are given, and never learnt. All that it reads must be frozen too. */
    frozen: z.boolean().optional(),
    /** Its filters are learnt in sets of four quarter turns. It reads the input, or a layer that is tied too. */
    tied: z.boolean().optional(),
  }),
  /** The layer `from`, enlarged twice and added to the layer `fine`: a feature pyramid's top-down step. */
  z.object({ op: z.literal('merge'), name, from: name.optional(), fine: name }),
  /** The layer `from` plus the layer `shortcut`, and then ReLU: the end of a residual block. */
  z.object({ op: z.literal('add'), name, from: name.optional(), shortcut: name }),
  /** The largest of each 3 × 3 cells, at stride 2, with "same" padding. */
  z.object({ op: z.literal('pool'), name, from: name.optional() }),
]);

export const networkSchema = z.object({ inputChannels: channels, layers: z.array(layerSchema).min(1).max(500) });

export type Layer = z.infer<typeof layerSchema>;
export type ConvLayer = Extract<Layer, { op: 'conv' }>;
export type Network = z.infer<typeof networkSchema>;

export const conv = (name: string, channels: number, rest: Partial<ConvLayer> = {}): ConvLayer => ({
  op: 'conv',
  name,
  channels,
  size: 3,
  stride: 1,
  then: 'norm',
  ...rest,
});

export const dense = (name: string, channels: number, rest: Partial<ConvLayer> = {}): ConvLayer =>
  conv(name, channels, { size: 1, then: 'relu', ...rest });

export const output = (name: string, channels: number, from?: string): ConvLayer =>
  dense(name, channels, { then: 'nothing', from });

export interface LayerOps<T> {
  conv(layer: ConvLayer, x: T): T;
  merge(coarse: T, fine: T): T;
  add(x: T, shortcut: T): T;
  pool(x: T): T;
}

/** Passes a value of any kind through a network, and returns what each layer gave. */
export function walk<T>(network: Network, input: T, ops: LayerOps<T>): Record<string, T> {
  const values = new Map<string, T>();
  const earlier = (name: string) => {
    if (!values.has(name)) throw new Error(`the network has no layer "${name}"`);
    return values.get(name) as T;
  };
  let last = input;
  for (const layer of network.layers) {
    const x = layer.from ? earlier(layer.from) : last;
    if (layer.op === 'conv') last = ops.conv(layer, x);
    else if (layer.op === 'merge') last = ops.merge(x, earlier(layer.fine));
    else if (layer.op === 'add') last = ops.add(x, earlier(layer.shortcut));
    else last = ops.pool(x);
    values.set(layer.name, last);
  }
  return Object.fromEntries(values);
}

export interface SizedLayer extends ConvLayer {
  inputChannels: number;
  /** Input pixels per output cell, along one side. */
  scale: number;
}

type MapSize = Pick<SizedLayer, 'channels' | 'scale'>;

function alike(a: MapSize, b: MapSize): MapSize {
  if (a.channels !== b.channels || a.scale !== b.scale) throw new Error('two layers do not fit');
  return a;
}

export function sizedLayers(network: Network): SizedLayer[] {
  const sized: SizedLayer[] = [];
  walk(
    network,
    { channels: network.inputChannels, scale: 1 },
    {
      conv(layer, x) {
        const scale = x.scale * layer.stride;
        sized.push({ ...layer, inputChannels: x.channels, scale });
        return { channels: layer.channels, scale };
      },
      merge: (coarse, fine) => alike({ ...coarse, scale: coarse.scale / 2 }, fine),
      add: alike,
      pool: (x) => ({ ...x, scale: 2 * x.scale }),
    },
  );
  return sized;
}

/** The name and shape of each tensor that a layer holds. */
export function tensorShapes({ name, size, inputChannels, channels, then }: SizedLayer): [string, number[]][] {
  const vectors = then === 'norm' ? ['gain', 'bias', 'mean', 'variance'] : ['bias'];
  return [
    [`${name}.filter`, [size, size, inputChannels, channels]],
    ...vectors.map((part): [string, number[]] => [`${name}.${part}`, [channels]]),
  ];
}

const flopOf = (l: SizedLayer) => (2 * l.size ** 2 * l.inputChannels * l.channels) / l.scale ** 2;

/** Multiplications and additions of a forward pass, per input pixel or row. */
export const forwardFlop = (network: Network): number => sum(sizedLayers(network), flopOf);

/** A backward pass finds two gradients for each layer that learns, each at the cost of the forward pass. */
export const trainingFlop = (network: Network): number =>
  sum(sizedLayers(network), (layer) => (layer.frozen ? 1 : 3) * flopOf(layer));
