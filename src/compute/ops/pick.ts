import * as tf from '@tensorflow/tfjs';

/** The rows of x [n, channels] at `indices` [m], which are whole numbers and may repeat. */
export function pickRows(x: tf.Tensor, indices: tf.Tensor): tf.Tensor {
  const whole = indices.toInt();
  return tf.customGrad((rows) => ({
    value: tf.gather(rows as tf.Tensor, whole),
    gradFunc: (dy: tf.Tensor) => tf.scatterND(whole.reshape([-1, 1]), dy, x.shape),
  }))(x);
}
