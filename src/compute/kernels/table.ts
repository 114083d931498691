import * as tf from '@tensorflow/tfjs';
import { Tracer } from '../graph/trace';
import { Recording } from '../tensorflow/recording';
import { batchNorm, batchNormGradient } from './batch-norm';
import { convolution, filterGradient, inputGradient } from './convolution';
import { cutCrops } from './crop';
import type { GpuKernel, Kernel } from './kernel';
import { repeatCells, sumBlocks } from './resample';
import { mixRows, spreadRows } from './rows';
import { sinkhornScaling } from './sinkhorn';

/** Every computation that has more than one form. An op's explicit gradient is the row, or the two, beneath it. */
export const KERNELS = {
  convolution,
  inputGradient,
  filterGradient,
  batchNorm,
  batchNormGradient,
  repeatCells,
  sumBlocks,
  mixRows,
  spreadRows,
  sinkhornScaling,
  cutCrops,
};

/** Runs the form of a kernel that suits the current backend. */
export function run<Options, Result extends tf.Tensor | tf.Tensor[]>(
  kernel: Kernel<Options, Result>,
  inputs: tf.Tensor[],
  options: Options,
): Result {
  const backend = tf.backend();
  const { webgpu } = kernel as Partial<GpuKernel<Options>>;
  if (webgpu && backend instanceof Tracer) {
    const values = inputs.map((input) => backend.valueFor(input));
    return backend.tensorFor(webgpu(values, options, backend.variant)) as Result;
  }
  const name = tf.getBackend();
  const tuned = name === 'wasm' || name === 'tensorflow' ? kernel[name] : undefined;
  const compute = (given: tf.Tensor[]) => tf.tidy(() => (tuned ?? kernel.plain)(given, options));
  if (!kernel.readsBack || !Recording.current) return compute(inputs);
  return Recording.current.outside(inputs, (given) => compute(given) as tf.Tensor) as Result;
}
