import type * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from '../kernels/table';
import { withGradient, withoutGradient } from './gradient';

const layerOf = (x: tf.Tensor, filter: tf.Tensor, stride: number) => ({ input: x.shape, filter: filter.shape, stride });

/** x [batch, rows, columns, in] and filter [size, size, in, out], with TensorFlow's "same" padding. */
export function convolve(x: tf.Tensor, filter: tf.Tensor, stride: number): tf.Tensor {
  const layer = layerOf(x, filter, stride);
  return withGradient([x, filter], () => ({
    value: run(KERNELS.convolution, [x, filter], layer),
    saved: [x, filter],
    gradient: (dy, [x, filter]) => [
      run(KERNELS.inputGradient, [dy, filter], layer),
      run(KERNELS.filterGradient, [x, dy], layer),
    ],
  }));
}

/** As `convolve`, for pixels, which need no gradient. */
export function convolvePixels(x: tf.Tensor, filter: tf.Tensor, stride: number): tf.Tensor {
  const layer = layerOf(x, filter, stride);
  return withGradient([filter], () => ({
    value: run(KERNELS.convolution, [x, filter], layer),
    saved: [x],
    gradient: (dy, [x]) => [run(KERNELS.filterGradient, [x, dy], layer)],
  }));
}

/** Convolution, bias and ReLU where no gradient is needed. */
export const convolveBiasRelu = (x: tf.Tensor, filter: tf.Tensor, bias: tf.Tensor, stride: number): tf.Tensor =>
  withoutGradient(() => run(KERNELS.convolution, [x, filter, bias], layerOf(x, filter, stride)));
