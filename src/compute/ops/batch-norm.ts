import * as tf from '@tensorflow/tfjs';

export const BATCH_NORM_EPSILON = 1e-5;

export interface Normalised {
  y: tf.Tensor;
  /** The batch's statistics per channel, which carry no gradient. The variance is the biased one. */
  mean: tf.Tensor;
  variance: tf.Tensor;
}

/** Batch normalisation over all axes but the last, by the batch's own statistics, then ReLU. */
export function batchNormRelu(x: tf.Tensor, gain: tf.Tensor, shift: tf.Tensor): Normalised {
  const statistics: tf.Tensor[] = [];
  const channels = gain.size;
  const y = tf.customGrad((input, _gain, _shift, save) => {
    const rows = (input as tf.Tensor).reshape([-1, channels]);
    const mean = rows.mean(0);
    const centred = rows.sub(mean);
    const variance = centred.square().mean(0);
    const inverse = variance.add(BATCH_NORM_EPSILON).rsqrt();
    const value = centred.mul(inverse.mul(gain)).add(shift).relu();
    statistics.push(tf.keep(mean), tf.keep(variance));
    (save as tf.GradSaveFunc)([centred, inverse, value]);
    return {
      value: value.reshape(x.shape),
      gradFunc: (dy: tf.Tensor, [centred, inverse, value]: tf.Tensor[]) => {
        const live = dy.reshape(value.shape).mul(value.sign());
        const dShift = live.sum(0);
        const dGain = live.mul(centred).sum(0).mul(inverse);
        const count = value.shape[0];
        const dx = live.sub(dShift.div(count)).sub(centred.mul(dGain.mul(inverse).div(count)));
        return [dx.mul(inverse.mul(gain)).reshape(x.shape), dGain, dShift];
      },
    };
  })(x, gain, shift);
  const [mean, variance] = statistics.map((kept) => kept.clone());
  tf.dispose(statistics);
  return { y, mean, variance };
}
