import * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from '../kernels/table';
import { withGradient } from './gradient';

/** The rows of x [n, channels] at `indices` [m], which are whole numbers and may repeat. */
export function pickRows(x: tf.Tensor, indices: tf.Tensor): tf.Tensor {
  const taps = indices.toFloat().reshape([1, 1, -1]);
  return mixRows(x.expandDims(0), taps, tf.ones(taps.shape)).squeeze([0]);
}

/**
 * Weighted sums of the rows of x [batch, rows, channels]. Only x gets a gradient.
 *
 * @param indices [taps, batch, count], as are the weights
 * @returns [batch, count, channels]
 */
export const mixRows = (x: tf.Tensor, indices: tf.Tensor, weights: tf.Tensor): tf.Tensor =>
  withGradient([x], () => ({
    value: run(KERNELS.mixRows, [x, indices, weights], undefined),
    saved: [indices, weights],
    gradient: (dy, taps) => [run(KERNELS.spreadRows, [dy, ...taps], { rows: x.shape[1]! })],
  }));
