import * as tf from '@tensorflow/tfjs';
import { withGradient } from './gradient';

/** The rows of x [n, channels] at `indices` [m], which are whole numbers and may repeat. */
export function pickRows(x: tf.Tensor, indices: tf.Tensor): tf.Tensor {
  return withGradient([x], () => {
    const whole = indices.toInt();
    return {
      value: tf.gather(x, whole),
      saved: [whole],
      gradient: (dy, [whole]) => [tf.scatterND(whole.reshape([-1, 1]), dy, x.shape)],
    };
  });
}
