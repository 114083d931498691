/** Batch normalisation of x [rows, channels] by its own statistics, then ReLU. A compiled step fuses the plain forms. */
import type * as tf from '@tensorflow/tfjs';
import { BATCH_NORM_EPSILON } from '../epsilon';
import type { Kernel } from './kernel';
import { nativeOp } from '../tensorflow/native';

const NATIVE_ATTRIBUTES = { epsilon: BATCH_NORM_EPSILON, is_training: true };
const asImage = (x: tf.Tensor) => x.reshape([1, 1, ...x.shape]);

/** Takes x, the gain and the shift. Gives y, the mean and the biased variance. */
export const batchNorm: Kernel<void, tf.Tensor[]> = {
  plain([x, gain, shift]) {
    // Both sums take one pass. Measuring from a sample keeps them small, so that their difference is accurate.
    const sample = x.slice([x.shape[0] >> 1, 0], [1, -1]).flatten();
    const near = x.sub(sample);
    const drift = near.mean(0);
    const variance = near.square().mean(0).sub(drift.square()).relu();
    const mean = sample.add(drift);
    const scale = variance.add(BATCH_NORM_EPSILON).rsqrt().mul(gain);
    return [x.sub(mean).mul(scale).add(shift).relu(), mean, variance];
  },
  tensorflow([x, gain, shift]) {
    const none = gain.slice(0, 0);
    const [y, , , mean, variance] = nativeOp(
      'FusedBatchNorm',
      [asImage(x), gain, shift, none, none],
      5,
      NATIVE_ATTRIBUTES,
    );
    return [y.relu().reshape(x.shape), mean, variance];
  },
};

/** Takes dy, x, the gain, and the three results. Gives the gradients of x, the gain and the shift. */
export const batchNormGradient: Kernel<void, tf.Tensor[]> = {
  plain([dy, x, gain, y, mean, variance]) {
    const [count] = x.shape;
    const inverse = variance.add(BATCH_NORM_EPSILON).rsqrt();
    const centred = x.sub(mean);
    const live = dy.mul(y.sign());
    const dShift = live.sum(0);
    const dGain = live.mul(centred).sum(0).mul(inverse);
    const dx = live.sub(dShift.div(count)).sub(centred.mul(dGain.mul(inverse).div(count)));
    return [dx.mul(inverse.mul(gain)), dGain, dShift];
  },
  tensorflow([dy, x, gain, y, mean, variance]) {
    const [live] = nativeOp('ReluGrad', [dy, y], 1);
    const inputs = [asImage(live), asImage(x), gain, mean, variance];
    const [dx, dGain, dShift] = nativeOp('FusedBatchNormGrad', inputs, 5, NATIVE_ATTRIBUTES);
    return [dx.reshape(x.shape), dGain, dShift];
  },
};
