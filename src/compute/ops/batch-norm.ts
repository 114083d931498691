import type * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from '../kernels/table';
import { detach, withGradient } from './gradient';

export { BATCH_NORM_EPSILON } from '../epsilon';

export interface Normalised {
  y: tf.Tensor;
  /** The batch's statistics per channel, which carry no gradient. The variance is the biased one. */
  mean: tf.Tensor;
  variance: tf.Tensor;
}

/** Batch normalisation over all axes but the last, by the batch's own statistics, then ReLU. */
export function batchNormRelu(x: tf.Tensor, gain: tf.Tensor, shift: tf.Tensor): Normalised {
  const rows = x.reshape([-1, gain.size]);
  const [y, mean, variance] = run(KERNELS.batchNorm, [rows, gain, shift].map(detach), undefined);
  const differentiable = withGradient([rows, gain, shift], () => ({
    value: y.clone(),
    saved: [rows, gain, y, mean, variance],
    gradient: (dy, saved) => run(KERNELS.batchNormGradient, [dy, ...saved], undefined),
  }));
  return { y: differentiable.reshape(x.shape), mean, variance };
}
