/** A network's description as ONNX nodes, on maps of [batch, channels, rows, columns]. */
import { type Network, type SizedLayer, sizedLayers, walk } from '../network/description';
import { foldNorm } from '../network/fold';
import type { Values } from '../network/weights';
import type { Graph, Value } from './graph';

/**
 * Writes the weights once, and returns a function that adds one run of the network and gives each layer's output.
 * The sides of its input must be multiples of the coarsest stride.
 */
export function writeNetwork(g: Graph, network: Network, values: Values): (input: Value) => Record<string, Value> {
  const weights = new Map(sizedLayers(network).map((layer) => [layer.name, writeWeights(g, layer, values)]));
  return (input) =>
    walk(network, input, {
      conv({ name, size, stride, then }, x) {
        const y = g.op('Conv', [x, ...(weights.get(name) as Value[])], sameWindow(size, stride));
        return then === 'nothing' ? y : g.op('Relu', [y]);
      },
      merge(coarse, fine) {
        const repeating = { mode: 'nearest', coordinate_transformation_mode: 'asymmetric', nearest_mode: 'floor' };
        return g.add(fine, g.op('Resize', [coarse, '', g.floats([1, 1, 2, 2], [4])], repeating));
      },
      add: (x, shortcut) => g.op('Relu', [g.add(x, shortcut)]),
      pool: (x) => g.op('MaxPool', [x], sameWindow(3, 2)),
    });
}

/** "Same" padding, spelt out, since not every runtime has it. The odd pixel goes at the end. */
function sameWindow(size: number, stride: number) {
  const padding = Math.max(0, size - stride);
  const [before, after] = [Math.floor(padding / 2), Math.ceil(padding / 2)];
  return { kernel_shape: [size, size], strides: [stride, stride], pads: [before, before, after, after] };
}

/** The filter, as [out, in, size, size], and the bias. */
function writeWeights(g: Graph, { name, size, inputChannels, channels, then }: SizedLayer, values: Values): Value[] {
  const part = (part: string) => values.get(`${name}.${part}`) as Float32Array;
  const { filter, bias } = then === 'norm' ? foldNorm(part) : { filter: part('filter'), bias: part('bias') };
  const taps = size ** 2;
  const reordered = filter.map((_, at) => {
    const [tap, pair] = [at % taps, Math.floor(at / taps)];
    return filter[(tap * inputChannels + (pair % inputChannels)) * channels + Math.floor(pair / inputChannels)];
  });
  return [g.floats(reordered, [channels, inputChannels, size, size]), g.floats(bias, [channels])];
}
