import * as tf from '@tensorflow/tfjs';
import { BATCH_NORM_EPSILON, batchNormRelu } from '../../compute/ops/batch-norm';
import { convolve, convolveBiasRelu, convolvePixels } from '../../compute/ops/convolution';
import { withoutGradient } from '../../compute/ops/gradient';
import { upsample } from '../../compute/ops/upsample';
import { follow, Optimiser } from '../../compute/optimiser';
import type { Random } from '../random';
import { type ConvLayer, type Network, type SizedLayer, sizedLayers, tensorShapes, walk } from './description';
import { maxPool } from './max-pool';
import { sumOfTurns, tiedValues, turnOf } from './symmetry';

/** How far batch norm's running statistics move towards each batch's. */
const STATISTICS_RATE = 0.1;

/** Muon's cost grows as the cube of a layer's channels, so wider layers are left to AdamW. */
const MUON_CHANNELS = 128;

/** `learn` normalises by the batch and updates the running statistics; `use` only reads them. */
export type Mode = 'learn' | 'use';

export type Values = Map<string, Float32Array>;

/** The bias that starts a class at a probability of 0.01. */
export const RARE = -Math.log(99);

const learningLayers = (networks: Network[]) => networks.flatMap(sizedLayers).filter(({ frozen }) => !frozen);

/**
 * Fresh values for the layers that learn: He's for hidden layers, and nearly silent outputs, whose biases `biases`
 * gives by layer name.
 */
export function initialValues(networks: Network[], random: Random, biases: Record<string, number> = {}): Values {
  const initial = (layer: SizedLayer, part: string) => {
    if (part === 'bias') return biases[layer.name] ?? 0;
    if (part !== 'filter') return part === 'mean' ? 0 : 1;
    return random.normal() * (layer.then === 'nothing' ? 0.01 : Math.sqrt(2 / (layer.size ** 2 * layer.inputChannels)));
  };
  return new Map(
    learningLayers(networks).flatMap((layer) =>
      tensorShapes(layer).map(([name, shape]) => {
        const part = name.slice(layer.name.length + 1);
        const values = Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => initial(layer, part));
        return [name, layer.tied && part === 'filter' ? tiedValues(values, turnOf(layer, shape.length)) : values];
      }),
    ),
  );
}

/** The variables of some networks, whose layers all have different names. */
export class Weights {
  readonly variables = new Map<string, tf.Variable>();

  constructor(
    private readonly networks: Network[],
    values: Values,
  ) {
    for (const layer of networks.flatMap(sizedLayers))
      for (const [name, shape] of tensorShapes(layer)) {
        const trainable = !layer.frozen && !/\.(mean|variance)$/.test(name);
        this.variables.set(
          name,
          tf.tidy(() => tf.variable(tf.tensor(values.get(name) as Float32Array, shape), trainable)),
        );
      }
  }

  newOptimiser(): Optimiser {
    const hidden = learningLayers(this.networks)
      .filter(
        ({ then, size, inputChannels, channels }) =>
          then !== 'nothing' && channels <= Math.min(MUON_CHANNELS, size ** 2 * inputChannels),
      )
      .map(({ name }) => this.variables.get(`${name}.filter`) as tf.Variable);
    const tied = new Map(
      learningLayers(this.networks)
        .filter((layer) => layer.tied)
        .flatMap((layer) => tensorShapes(layer).map(([name]) => [this.variables.get(name), layer])),
    );
    return new Optimiser(
      [...this.variables.values()].filter((variable) => variable.trainable),
      hidden,
      (weight, gradient) => {
        const layer = tied.get(weight);
        return layer ? sumOfTurns(gradient, turnOf(layer, weight.rank)) : gradient;
      },
    );
  }

  /** Every layer's output, by name. `pixels` says that the input needs no gradient. */
  run(network: Network, input: tf.Tensor, mode: Mode, { pixels = false } = {}): Record<string, tf.Tensor> {
    const fixed = new Set(pixels ? [input] : []);
    // What comes from fixed tensors alone is hidden from autodiff, and is fixed in its turn.
    const compute = (isFixed: boolean, op: () => tf.Tensor) => {
      if (!isFixed) return op();
      const y = withoutGradient(op);
      fixed.add(y);
      return y;
    };
    return walk(network, input, {
      conv: (layer, x) =>
        compute(!!layer.frozen, () => this.convolve(layer, x, layer.frozen ? 'use' : mode, fixed.has(x))),
      merge: (coarse, fine) => fine.add(upsample(coarse)),
      add: (x, shortcut) => compute(fixed.has(x) && fixed.has(shortcut), () => x.add(shortcut).relu()),
      pool: (x) => compute(fixed.has(x), () => maxPool(x)),
    });
  }

  dispose(): void {
    tf.dispose([...this.variables.values()]);
  }

  private convolve(layer: ConvLayer, x: tf.Tensor, mode: Mode, xIsFixed: boolean): tf.Tensor {
    const { name, stride, then, channels, frozen } = layer;
    const part = (suffix: string) => this.variables.get(`${name}.${suffix}`) as tf.Variable;
    const product = (filter: tf.Tensor) =>
      x.rank === 2
        ? x.matMul(filter.reshape([-1, channels]))
        : (xIsFixed ? convolvePixels : convolve)(x, filter, stride);

    if (then === 'nothing') return product(part('filter')).add(part('bias'));
    if (then === 'relu' && frozen) return convolveBiasRelu(x, part('filter'), part('bias'), stride);
    if (then === 'relu') return product(part('filter')).add(part('bias')).relu();
    if (mode === 'learn') {
      const { y, mean, variance } = batchNormRelu(product(part('filter')), part('gain'), part('bias'));
      follow([part('mean'), part('variance')], [mean, variance], STATISTICS_RATE);
      return y;
    }
    // With fixed statistics, the normalisation folds into the filter.
    const scale = part('gain').mul(part('variance').add(BATCH_NORM_EPSILON).rsqrt());
    const [filter, bias] = [part('filter').mul(scale), part('bias').sub(part('mean').mul(scale))];
    return x.rank === 2 ? product(filter).add(bias).relu() : convolveBiasRelu(x, filter, bias, stride);
  }
}

export async function readValues(variables: Map<string, tf.Variable>): Promise<Values> {
  const read = async ([name, variable]: [string, tf.Variable]) => [name, await variable.data<'float32'>()] as const;
  return new Map(await Promise.all([...variables].map(read)));
}

/** Sets the variables for which `values` holds something of the right size. */
export function writeValues(variables: Map<string, tf.Variable>, values: Values): void {
  for (const [name, variable] of variables) {
    const value = values.get(name);
    if (value?.length === variable.size) tf.tidy(() => variable.assign(tf.tensor(value, variable.shape)));
  }
}
