import * as tf from '@tensorflow/tfjs';
import { Tracer } from '../graph/trace';
import { convolution, filterGradient, inputGradient } from './convolution';
import { cutCrops } from './crop';
import type { Kernel } from './kernel';
import { repeatCells, sumBlocks } from './resample';
import { mixRows, spreadRows } from './rows';
import { sinkhornScaling } from './sinkhorn';

/** Every computation that has more than one form. An op's explicit gradient is the row, or the two, beneath it. */
export const KERNELS = {
  convolution,
  inputGradient,
  filterGradient,
  repeatCells,
  sumBlocks,
  mixRows,
  spreadRows,
  sinkhornScaling,
  cutCrops,
};

/** Runs the form of a kernel that suits the current backend. */
export function run<Options>(kernel: Kernel<Options>, inputs: tf.Tensor[], options: Options): tf.Tensor {
  const backend = tf.backend();
  if (backend instanceof Tracer) {
    const values = inputs.map((input) => backend.valueFor(input));
    return backend.tensorFor(kernel.webgpu(values, options, backend.variant));
  }
  const name = tf.getBackend();
  const tuned = name === 'wasm' || name === 'tensorflow' ? kernel[name] : undefined;
  return tf.tidy(() => (tuned ?? kernel.plain)(inputs, options));
}
