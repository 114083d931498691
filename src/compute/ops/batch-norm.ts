import type * as tf from '@tensorflow/tfjs';
import { detach, withGradient } from './gradient';

export const BATCH_NORM_EPSILON = 1e-5;

export interface Normalised {
  y: tf.Tensor;
  /** The batch's statistics per channel, which carry no gradient. The variance is the biased one. */
  mean: tf.Tensor;
  variance: tf.Tensor;
}

/** Batch normalisation over all axes but the last, by the batch's own statistics, then ReLU. */
export function batchNormRelu(x: tf.Tensor, gain: tf.Tensor, shift: tf.Tensor): Normalised {
  const rows = detach(x).reshape([-1, gain.size]);
  const count = rows.shape[0];
  // Both sums take one pass. Measuring from a sample keeps them small, so that their difference is accurate.
  const sample = rows.slice([count >> 1, 0], [1, -1]).flatten();
  const near = rows.sub(sample);
  const drift = near.mean(0);
  const mean = sample.add(drift);
  const variance = near.square().mean(0).sub(drift.square()).relu();
  const inverse = variance.add(BATCH_NORM_EPSILON).rsqrt();

  const y = withGradient([x, gain, shift], () => {
    const scale = inverse.mul(gain);
    const value = near
      .mul(scale)
      .add(shift.sub(drift.mul(scale)))
      .relu();
    return {
      value: value.reshape(x.shape),
      saved: [near, value, drift, inverse, scale],
      gradient(dy, [near, value, drift, inverse, scale]) {
        const live = dy.reshape(value.shape).mul(value.sign());
        const dShift = live.sum(0);
        const dGain = live.mul(near).sum(0).sub(dShift.mul(drift)).mul(inverse);
        const slope = dGain.mul(inverse).div(count);
        const dx = live
          .sub(near.mul(slope))
          .sub(dShift.div(count).sub(drift.mul(slope)))
          .mul(scale);
        return [dx.reshape(x.shape), dGain, dShift];
      },
    };
  });
  return { y, mean, variance };
}
