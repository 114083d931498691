/** Plain convolutional networks, forward and gradients: 3×3 convolutions with batch norm and ReLU, then a dense layer. */
import { init, defaultDevice, jit, lax, nn, numpy as np, tree, valueAndGrad } from '@jax-js/jax';
import * as tf from '@tensorflow/tfjs';
import { BATCH_NORM_EPSILON, batchNormRelu } from '../../src/compute/ops/batch-norm';
import { convolve, convolvePixels } from '../../src/compute/ops/convolution';
import { compileStep } from '../../src/compute/step';
import { Random } from '../../src/learning/random';
import type { Work } from './measure';

export interface PlainNetwork {
  /** Batch, rows, columns, channels. */
  input: number[];
  /** Channels and stride. */
  layers: [number, number][];
  outputs: number;
}

export const NETWORKS: Record<string, PlainNetwork> = {
  // prettier-ignore
  network: { input: [64, 48, 48, 4], layers: [[16, 2], [32, 2], [32, 1], [64, 2], [64, 1], [96, 2]], outputs: 192 },
  // Shapes that no kernel was tuned on. It is square because jax-js 0.1.25 gets strided gradients wrong on some oblongs.
  // prettier-ignore
  'odd-network': { input: [11, 45, 45, 3], layers: [[22, 1], [45, 2], [50, 2], [118, 2]], outputs: 10 },
};

interface Numbers {
  shape: number[];
  values: Float32Array<ArrayBuffer>;
}

/** In TensorFlow.js's layout: the input; a filter, a gain and a shift for each layer; and the dense layer's matrix. */
export function numbersOf({ input, layers, outputs }: PlainNetwork): { x: Numbers; weights: Numbers[]; flop: number } {
  const random = new Random(1);
  const draw = (shape: number[], spread: number, mean = 0) => ({
    shape,
    values: Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => mean + spread * random.normal()),
  });
  let [, rows, columns, before] = input;
  let products = 0;
  const weights = layers.flatMap(([channels, stride]) => {
    const filter = draw([3, 3, before, channels], 0.1);
    [rows, columns, before] = [Math.ceil(rows / stride), Math.ceil(columns / stride), channels];
    products += rows * columns * filter.values.length;
    return [filter, draw([channels], 0.1, 1), draw([channels], 0.1)];
  });
  const dense = draw([rows * columns * before, outputs], 0.03);
  return { x: draw(input, 1), weights: [...weights, dense], flop: 6 * input[0] * (products + dense.values.length) };
}

/** A round gives the loss and each gradient's length, so that no library can skip a gradient. */
export function inTensorFlowJs(network: PlainNetwork): Work {
  const { x, weights } = numbersOf(network);
  const tensors = weights.map(({ shape, values }) => tf.tensor(values, shape));
  const step = compileStep({ x: x.shape }, ({ x }) => {
    const loss = (...weights: tf.Tensor[]) => {
      const features = network.layers.reduce((y, [, stride], i) => {
        const [filter, gain, shift] = weights.slice(3 * i);
        return batchNormRelu((i ? convolve : convolvePixels)(y, filter, stride), gain, shift).y;
      }, x);
      return features.reshape([x.shape[0], -1]).matMul(weights.at(-1)!).square().mean();
    };
    const { value, grads } = tf.valueAndGrads(loss)(tensors);
    return { summary: tf.stack([value, ...grads.map((gradient) => gradient.square().sum().sqrt())]) };
  });
  return {
    round: async () => (await step.run({ x: x.values }, ['summary'])).summary,
    dispose: () => [step, ...tensors].forEach((held) => held.dispose()),
  };
}

/** Jitted whole, and with its data already in its own layout, channels first. */
export async function inJaxJs(network: PlainNetwork): Promise<Work> {
  await init('webgpu');
  defaultDevice('webgpu');
  const numbers = numbersOf(network);
  const load = async ({ shape, values }: Numbers, order?: number[], seenAs = shape) => {
    const moved = np.array(values, { shape: seenAs }).transpose(order ?? [...shape.keys()]);
    const layout = seenAs === shape ? moved.shape : shape;
    return np.array((await moved.data()) as Float32Array<ArrayBuffer>, { shape: layout });
  };
  const x = await load(numbers.x, [0, 3, 1, 2]);
  const dense = numbers.weights.at(-1)!;
  const weights = await Promise.all([
    ...numbers.weights.slice(0, -1).map((weight) => load(weight, weight.shape.length === 4 ? [3, 2, 0, 1] : undefined)),
    load(dense, [1, 0, 2], [dense.shape[0] / network.layers.at(-1)![0], network.layers.at(-1)![0], network.outputs]),
  ]);

  const loss = (weights: np.Array[], x: np.Array) => {
    const perChannel = (vector: np.Array) => vector.reshape([1, -1, 1, 1]);
    const average = (y: np.Array) => y.mean([0, 2, 3], { keepdims: true });
    const features = network.layers.reduce((y, [, stride], i) => {
      const [filter, gain, shift] = weights.slice(3 * i);
      const z = lax.conv(y, filter, [stride, stride], 'SAME');
      const centred = z.ref.sub(average(z));
      const deviation = np.sqrt(average(np.square(centred.ref)).add(BATCH_NORM_EPSILON));
      return nn.relu(centred.div(deviation).mul(perChannel(gain)).add(perChannel(shift)));
    }, x);
    return np.square(np.matmul(features.reshape([network.input[0], -1]), weights.at(-1)!)).mean();
  };
  const step = jit((weights: np.Array[], x: np.Array) => {
    const [value, gradients] = valueAndGrad(loss)(weights, x);
    return np.stack([value, ...gradients.map((gradient) => np.sqrt(np.square(gradient).sum()))]);
  });
  return {
    round: () => step(tree.ref(weights), x.ref).data(),
    dispose: () => [step, x, ...weights].forEach((held) => held.dispose()),
  };
}
