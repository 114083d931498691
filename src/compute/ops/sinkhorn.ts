import * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from '../kernels/table';
import { withoutGradient } from './gradient';

/**
 * Sinkhorn's scaling for several pairs of masses that share one kernel matrix G = exp(−C/ε). The plan of pair k is
 * diag(u[k])·G·diag(v[k]). A cell of zero mass takes no part. There is no gradient.
 *
 * @param kernel [n, n]
 * @param a [pairs, n], the rows' masses, and the start of u
 * @param b [pairs, n], the columns' masses
 */
export function sinkhorn(
  kernel: tf.Tensor,
  a: tf.Tensor,
  b: tf.Tensor,
  rounds: number,
): { u: tf.Tensor; v: tf.Tensor } {
  const [u, v] = tf.unstack(withoutGradient(() => run(KERNELS.sinkhornScaling, [kernel, a, b], { rounds })));
  return { u, v };
}
