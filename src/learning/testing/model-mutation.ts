import { randomInt, randomLcg } from 'd3-random';
import { mutatedBytes, ODD_VALUES } from '../../formats/archive/testing/mutation';
import { InputError } from '../../host/input-error';
import { decodeModel } from '../model-file';
import { detectorToOnnx } from '../onnx/detector';
import { VERSION_1, withHeader } from './model-files';

/** Values that are right somewhere else in the file get further than odd ones. */
function mutatedValue(json, below) {
  const values = [...json.matchAll(/(?<=[:,[])("[^"\\]*"|[-\d.]+|true)(?=[,\]}])/g)];
  const { 0: value, index } = values[below(values.length)];
  const other = below(2) ? ODD_VALUES[below(ODD_VALUES.length)] : values[below(values.length)][0];
  return json.slice(0, index) + other + json.slice(index + value.length);
}

/**
 * Damages the fixture `count` times: its bytes, its header or its description. What still opens is exported, and then
 * returned. Throws on anything but an `InputError`.
 */
export function tryMutatedModels(count) {
  const source = randomInt.source(randomLcg(1));
  const below = (limit) => source(limit)();
  const mutants = [
    () => mutatedBytes(VERSION_1, below),
    () => withHeader((json) => mutatedValue(json, below)),
    () =>
      withHeader((json) => {
        const header = JSON.parse(json);
        header.__metadata__.pinbox = mutatedValue(header.__metadata__.pinbox, below);
        return JSON.stringify(header);
      }),
  ];

  const opened = [];
  for (let i = 0; i < count; i++) {
    const bytes = mutants[i % mutants.length]();
    try {
      const model = decodeModel(bytes, 'a.pinbox');
      if (model.kind === 'detector') detectorToOnnx(model);
      opened.push(model);
    } catch (error) {
      if (!(error instanceof InputError && error.message.startsWith('a.pinbox')))
        throw new Error(`case ${i}`, { cause: error });
    }
  }
  return opened;
}
