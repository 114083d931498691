/** What can be told of a model file without TensorFlow.js. */
import { InputError } from '../host/input-error';
import { decodeModel, type Model, type ModelDescription } from '../learning/model-file';
import type { ModelInfo } from '../learning/results';

export function infoOf(model: ModelDescription): ModelInfo {
  const { kind, method, classNames, steps, backbone } = model;
  return {
    kind,
    method,
    classNames,
    steps,
    backbone,
    thresholds: model.kind === 'detector' ? model.thresholds : undefined,
  };
}

/** Throws an `InputError` that names `file` when the bytes are no model that this version can use. */
export const describeModel = (bytes: Uint8Array, file: string): ModelInfo => infoOf(decodeModel(bytes, file));

export function openModel<Kind extends ModelInfo['kind']>(
  bytes: Uint8Array,
  kind: Kind,
  file = 'The model',
): Model<Kind> {
  const model = decodeModel(bytes, file);
  if (model.kind !== kind) throw new InputError(`is a ${model.kind}, but a ${kind} is needed.`, { file });
  return model as Model<Kind>;
}
