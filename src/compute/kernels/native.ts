import * as tf from '@tensorflow/tfjs';

/** The part of `@tensorflow/tfjs-node`'s backend that is used here. That package is never a dependency. */
interface NativeBackend {
  binding: Record<'TF_ATTR_TYPE' | 'TF_ATTR_FLOAT' | 'TF_ATTR_BOOL' | 'TF_FLOAT', number>;
  executeMultipleOutputs(name: string, attributes: object[], inputs: tf.Tensor[], outputs: number): tf.Tensor[];
}

/** Runs one of TensorFlow's own float32 ops that TensorFlow.js does not expose. Only on the `tensorflow` backend. */
export function nativeOp(
  op: string,
  inputs: tf.Tensor[],
  outputs: number,
  attributes: Record<string, number | boolean> = {},
): tf.Tensor[] {
  const backend = tf.backend() as unknown as NativeBackend;
  const { TF_ATTR_TYPE, TF_ATTR_FLOAT, TF_ATTR_BOOL, TF_FLOAT } = backend.binding;
  const typed = Object.entries(attributes).map(([name, value]) => ({
    name,
    type: typeof value === 'boolean' ? TF_ATTR_BOOL : TF_ATTR_FLOAT,
    value,
  }));
  return backend.executeMultipleOutputs(
    op,
    [{ name: 'T', type: TF_ATTR_TYPE, value: TF_FLOAT }, ...typed],
    inputs,
    outputs,
  );
}
