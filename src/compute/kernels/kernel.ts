import type * as tf from '@tensorflow/tfjs';
import type { Value } from '../graph/node';
import type { Variant } from '../webgpu/variants';

type Definition<Options> = (inputs: tf.Tensor[], options: Options) => tf.Tensor;

/** One computation, with no gradient of its own, in each of the forms that some backend runs. */
export interface Kernel<Options> {
  /** What it means, in stock TensorFlow.js. It runs wherever nothing else is given. */
  plain: Definition<Options>;
  wasm?: Definition<Options>;
  tensorflow?: Definition<Options>;
  /** Inside a compiled step. */
  webgpu: (inputs: Value[], options: Options, variant: Variant) => Value;
}
