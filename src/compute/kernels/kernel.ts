import type * as tf from '@tensorflow/tfjs';
import type { Value } from '../graph/node';
import type { Variant } from '../webgpu/variants';

/** One computation, with no gradient of its own, in each of the forms that some backend runs. */
export interface Kernel<Options, Result = tf.Tensor> {
  /** What it means, in stock TensorFlow.js. It runs wherever no other form is given. */
  plain: (inputs: tf.Tensor[], options: Options) => Result;
  wasm?: (inputs: tf.Tensor[], options: Options) => Result;
  tensorflow?: (inputs: tf.Tensor[], options: Options) => Result;
  /** On a CPU backend it reads its inputs' values, and makes its one result in JavaScript. */
  readsBack?: true;
}

/** A kernel with a form of its own inside a compiled step. */
export interface GpuKernel<Options> extends Kernel<Options> {
  webgpu: (inputs: Value[], options: Options, variant: Variant) => Value;
}
