import * as tf from '@tensorflow/tfjs';
import { detach } from './gradient';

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
  [kernel, a, b] = [kernel, a, b].map(detach);
  let [u, v] = [a, b];
  for (let round = 0; round < rounds; round++) {
    v = b.div(tf.matMul(u, kernel).add(1e-16));
    u = a.div(tf.matMul(v, kernel, false, true).add(1e-16));
  }
  return { u, v };
}
