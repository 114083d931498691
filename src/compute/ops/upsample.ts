import * as tf from '@tensorflow/tfjs';

/** Doubles the rows and columns of [batch, rows, columns, channels] by repeating each cell. */
export const upsample: (x: tf.Tensor) => tf.Tensor = tf.customGrad((input) => {
  const x = input as tf.Tensor4D;
  return {
    value: tf.image.resizeNearestNeighbor(x, [2 * x.shape[1], 2 * x.shape[2]]),
    gradFunc: (dy: tf.Tensor) => tf.avgPool(dy as tf.Tensor4D, 2, 2, 'valid').mul(4),
  };
});
