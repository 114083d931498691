import * as tf from '@tensorflow/tfjs';
import { withGradient } from './gradient';

/** x [batch, rows, columns, in] and filter [size, size, in, out], with TensorFlow's "same" padding. */
export const convolve = (x: tf.Tensor, filter: tf.Tensor, stride: number): tf.Tensor =>
  tf.conv2d(x as tf.Tensor4D, filter as tf.Tensor4D, stride, 'same');

/** As `convolve`, for pixels, which need no gradient. */
export function convolvePixels(x: tf.Tensor, filter: tf.Tensor, stride: number): tf.Tensor {
  return withGradient([filter], () => ({
    value: convolve(x, filter, stride),
    saved: [x],
    gradient: (dy, [x]) => [
      tf
        .engine()
        .runKernel(
          tf.Conv2DBackpropFilter,
          { x, dy },
          { strides: stride, pad: 'same', dataFormat: 'NHWC', filterShape: filter.shape },
        ) as tf.Tensor,
    ],
  }));
}

/** Convolution, bias and ReLU where no gradient is needed. */
export const convolveBiasRelu = (x: tf.Tensor, filter: tf.Tensor, bias: tf.Tensor, stride: number): tf.Tensor =>
  convolve(x, filter, stride).add(bias).relu();
