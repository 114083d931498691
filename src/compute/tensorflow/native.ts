import * as tf from '@tensorflow/tfjs';

/** `TF_AttrType` in TensorFlow's C API. */
export const ATTRIBUTE = { string: 0, int: 1, float: 2, bool: 3, type: 4 } as const;

/** `TF_DataType` in TensorFlow's C API. */
export const DATA_TYPE: Partial<Record<tf.DataType, number>> = { float32: 1, int32: 3, bool: 10 };

export interface Attribute {
  name: string;
  type: number;
  value: unknown;
}

/** The part of `@tensorflow/tfjs-node`'s backend that is used here. That package is never a dependency. */
export interface NativeBackend extends tf.KernelBackend {
  executeSingleOutput(op: string, attributes: Attribute[], inputs: tf.TensorInfo[]): tf.Tensor;
  executeMultipleOutputs(op: string, attributes: Attribute[], inputs: tf.TensorInfo[], outputs: number): tf.Tensor[];
  loadSavedModelMetaGraph(folder: string, tags: string): number;
  runSavedModel(model: number, inputs: tf.Tensor[], feeds: { name: string }[], fetches: string[]): tf.Tensor[];
  deleteSavedModel(model: number): void;
}

/** Only on the `tensorflow` backend. */
export const nativeBackend = (): NativeBackend => tf.backend() as NativeBackend;

/** Runs one of TensorFlow's own float32 ops that TensorFlow.js does not expose. */
export function nativeOp(
  op: string,
  inputs: tf.Tensor[],
  outputs: number,
  attributes: Record<string, number | boolean> = {},
): tf.Tensor[] {
  const typed = Object.entries(attributes).map(([name, value]) => ({
    name,
    type: typeof value === 'boolean' ? ATTRIBUTE.bool : ATTRIBUTE.float,
    value,
  }));
  const float = { name: 'T', type: ATTRIBUTE.type, value: DATA_TYPE.float32 };
  return nativeBackend().executeMultipleOutputs(op, [float, ...typed], inputs, outputs);
}
