/** Writes a detector as ONNX. This file loads no TensorFlow.js. */
import { detectorToOnnx } from '../learning/onnx/detector';
import { openModel } from './model';

/** Throws an `InputError` that names `file` when the bytes are no detector. */
export const exportModel = (bytes: Uint8Array, file: string): Uint8Array<ArrayBuffer> =>
  detectorToOnnx(openModel(bytes, 'detector', file));
