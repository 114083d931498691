/** From timm's weights to the values of our frozen layers. */
import { InputError } from '../../host/input-error';
import { type SizedLayer, sizedLayers } from '../network/description';
import { type Folded, foldNorm } from '../network/fold';
import type { Values } from '../network/weights';
import { faultOf, openTensors, type TensorFile } from '../safetensors';
import { type BackboneName, BACKBONES } from './names';
import { resNet } from './resnet';

export interface Backbone {
  name: BackboneName;
  values: Values;
}

const NORM_PARTS = { gain: 'weight', bias: 'bias', mean: 'running_mean', variance: 'running_var' };

/** Throws an `InputError` that names `file` when the bytes are not that backbone's. */
export function readBackbone(name: BackboneName, bytes: Uint8Array, file: string): Backbone {
  try {
    const stored = openTensors(bytes);
    if (!stored) throw new Error('it is not in the safetensors format');
    const values: Values = new Map();
    for (const layer of sizedLayers({ inputChannels: 4, layers: resNet(name).layers })) {
      const { filter, bias } = readLayer(stored, layer);
      values.set(`${layer.name}.filter`, filter).set(`${layer.name}.bias`, bias);
    }
    return { name, values };
  } catch (error) {
    throw new InputError(`does not hold timm's ${BACKBONES[name].title} (${faultOf(error)}).`, { file });
  }
}

function readLayer(stored: TensorFile, layer: SizedLayer): Folded {
  const read = (name: string, shape: number[]) => {
    const tensor = stored.read(name);
    if (tensor.shape.join() !== shape.join()) throw new Error(`"${name}" has another shape`);
    return tensor.values;
  };
  // The stem has no fourth channel there, and a shortcut no padding.
  const [inputs, size] = [layer.name === 'conv1' ? 3 : layer.inputChannels, layer.size === 2 ? 1 : layer.size];
  const filter = turned(read(`${layer.name}.weight`, [layer.channels, inputs, size, size]), inputs, size, layer);
  const norm = layer.name.replace(/conv(\d)$/, 'bn$1').replace('downsample.0', 'downsample.1');
  return foldNorm((part) => (part === 'filter' ? filter : read(`${norm}.${NORM_PARTS[part]}`, [layer.channels])));
}

/**
 * From PyTorch's [out, in, size, size] to our [size, size, in, out], turned half round. At stride 2, PyTorch's padding
 * is the mirror image of "same" padding. So our features are exactly PyTorch's for the picture turned half round,
 * borders included, and a picture from above has no right way up.
 */
function turned(weights: Float32Array, inputs: number, size: number, layer: SizedLayer): Float32Array {
  const taps = layer.size ** 2;
  const filter = new Float32Array(taps * layer.inputChannels * layer.channels);
  weights.forEach((weight, at) => {
    const [tap, pair] = [taps - 1 - (at % size ** 2), Math.floor(at / size ** 2)];
    filter[(tap * layer.inputChannels + (pair % inputs)) * layer.channels + Math.floor(pair / inputs)] = weight;
  });
  return filter;
}
