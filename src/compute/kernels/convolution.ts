/** Convolution with square filters and TensorFlow's "same" padding, and its two gradients. */
import * as tf from '@tensorflow/tfjs';
import { padToFours, reduce, reshape, shaded, trim } from '../graph/build';
import { convolutionShader, filterGradientShader, type Geometry } from './convolution-shaders';
import type { GpuKernel } from './kernel';

/** The shapes of x and of the filter, which a gradient cannot tell from its own inputs. */
export interface Convolution {
  input: number[];
  filter: number[];
  stride: number;
}

type Shape4 = [number, number, number, number];

function geometryOf({
  input: [batch, rows, columns],
  filter: [size, , inputs, outputs],
  stride,
}: Convolution): Geometry {
  const [outRows, outColumns] = [Math.ceil(rows / stride), Math.ceil(columns / stride)];
  const margin = (length: number, out: number) => Math.max(0, (out - 1) * stride + size - length) >> 1;
  const [top, left] = [margin(rows, outRows), margin(columns, outColumns)];
  const [inQuads, outQuads] = [Math.ceil(inputs / 4), Math.ceil(outputs / 4)];
  return { batch, rows, columns, inQuads, outRows, outColumns, outQuads, size, stride, top, left };
}

/** Takes x and the filter. Given a bias too, it adds that and applies ReLU. */
export const convolution: GpuKernel<Convolution> = {
  plain: ([input, weights, bias], { stride }) => {
    const [x, filter] = [input as tf.Tensor4D, weights as tf.Tensor4D];
    if (!bias) return tf.conv2d(x, filter, stride, 'same');
    return tf.fused.conv2d({ x, filter, bias, strides: stride, pad: 'same', activation: 'relu' });
  },
  webgpu([x, filter, bias], options, variant) {
    const geometry = geometryOf(options);
    const shape = [geometry.batch, geometry.outRows, geometry.outColumns, 4 * geometry.outQuads];
    const inputs = [padToFours(x, 3), padToFours(filter, 2, 3), ...(bias ? [padToFours(bias, 0)] : [])];
    const y = shaded(convolutionShader(geometry, bias ? 'biasRelu' : 'forward', variant), shape, inputs);
    return trim(y, shape.with(3, filter.shape[3]));
  },
};

/** Takes dy and the filter. */
export const inputGradient: GpuKernel<Convolution> = {
  plain: ([dy, filter], { input, stride }) =>
    tf.conv2dTranspose(dy as tf.Tensor4D, filter as tf.Tensor4D, input as Shape4, stride, 'same'),
  wasm: inputGradientByConvolution,
  webgpu([dy, filter], options, variant) {
    const geometry = geometryOf(options);
    const shader = convolutionShader(geometry, 'backward', variant);
    const dx = shaded(shader, options.input.with(3, 4 * geometry.inQuads), [
      padToFours(dy, 3),
      padToFours(filter, 2, 3),
    ]);
    return trim(dx, options.input);
  },
};

/** Takes x and dy. */
export const filterGradient: GpuKernel<Convolution> = {
  plain: ([x, dy], { filter, stride }) =>
    tf
      .engine()
      .runKernel(
        tf.Conv2DBackpropFilter,
        { x, dy },
        { strides: stride, pad: 'same', dataFormat: 'NHWC', filterShape: filter },
      ),
  wasm: filterGradientByConvolution,
  webgpu([x, dy], options, variant) {
    const geometry = geometryOf(options);
    const shape = [geometry.size, geometry.size, 4 * geometry.inQuads, 4 * geometry.outQuads];
    const { parts, ...shader } = filterGradientShader(geometry, variant);
    const partial = shaded(shader, [parts, ...shape], [padToFours(x, 3), padToFours(dy, 3)]);
    return trim(reshape(reduce('sum', partial, [0]), shape), options.filter);
  },
};

/**
 * On wasm only the forward convolution is fast. This one makes each phase of the stride as a group of output channels,
 * from the taps that meet that phase, reversed; then it interleaves the phases.
 */
function inputGradientByConvolution([dy, filter]: tf.Tensor[], options: Convolution): tf.Tensor {
  const { batch, outRows, outColumns, size, stride, top, left } = geometryOf(options);
  const [, , inputs, outputs] = filter.shape;
  const taps = Math.ceil(size / stride);
  const spare = taps * stride - size;
  const byPhase = filter
    .pad([
      [0, spare],
      [0, spare],
      [0, 0],
      [0, 0],
    ])
    .reshape([taps, stride, taps, stride * inputs, outputs])
    .transpose([0, 2, 4, 1, 3])
    .reshape<tf.Tensor4D>([taps, taps, outputs, -1])
    .reverse([0, 1]);
  const phases = tf.conv2d(dy as tf.Tensor4D, byPhase, 1, taps - 1);
  const [down, across] = [outRows + taps - 1, outColumns + taps - 1];
  const padded = phases
    .reshape([batch * down, across, stride, stride * inputs])
    .transpose([0, 2, 1, 3])
    .reshape([batch, down * stride, across * stride, inputs]);
  return padded.slice([0, top, left, 0], options.input);
}

/** With batch and channels swapped, the gradient is x convolved with dy, dilated by the stride. */
function filterGradientByConvolution([x, dy]: tf.Tensor[], options: Convolution): tf.Tensor {
  const { rows, columns, outRows, outColumns, size, stride, top, left } = geometryOf(options);
  const margins = (before: number, length: number, out: number): [number, number] => [
    before,
    Math.max(0, (out - 1) * stride + size - length - before),
  ];
  const padding: tf.backend_util.ExplicitPadding = [
    [0, 0],
    margins(top, rows, outRows),
    margins(left, columns, outColumns),
    [0, 0],
  ];
  const swapped = tf.conv2d(
    x.transpose<tf.Tensor4D>([3, 1, 2, 0]),
    dy.transpose<tf.Tensor4D>([1, 2, 0, 3]),
    1,
    padding,
    'NHWC',
    stride,
  );
  return swapped.slice([0, 0, 0, 0], [-1, size, size, -1]).transpose([1, 2, 0, 3]);
}
