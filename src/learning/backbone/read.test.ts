import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { evaluate, expectClose, use } from '../../compute/testing/backends';
import { conv } from '../network/description';
import { initialValues, Weights } from '../network/weights';
import { Random } from '../random';
import { readBackbone } from './read';
import { resNet } from './resnet';
import { madeUpWeights, wave } from './testing/timm';

const SHAPE = [1, 16, 24, 4];
const PICTURE = { shape: SHAPE, values: wave(SHAPE) };

/** The mean over channels of `layer2`, from torchvision 0.28 with the same weights, for the picture turned half round. */
const TORCHVISION = {
  resnet18: [0.529, 0.66263, 0.50103, 0.60547, 0.56998, 0.43979],
  resnet50: [1.09839, 1.06329, 1.08905, 1.14014, 1.00141, 0.91773],
};
const FILES = { resnet18: madeUpWeights('resnet18'), resnet50: madeUpWeights('resnet50') };

describe.each([
  ['resnet18', 'wasm'],
  ['resnet50', 'wasm'],
  ['resnet18', 'webgpu'],
])('%s on %s', (name, backend) => {
  test('gives the features of torchvision, and only the layer on top of it learns', async () => {
    await use(backend);
    const { layers, stages } = resNet(name);
    const network = { inputChannels: 4, layers: [...layers, conv('top', 4, { size: 1, then: 'nothing' })] };
    const { values } = readBackbone(name, FILES[name], 'model.safetensors');
    const weights = new Weights([network], new Map([...values, ...initialValues([network], new Random(1))]));
    const learning = [...weights.variables].filter(([, { trainable }]) => trainable);
    expect(learning.map(([name]) => name)).toEqual(['top.filter', 'top.bias']);

    const [[, filter]] = learning;
    const [features, gradient] = await evaluate([PICTURE], (x) => {
      const run = () => weights.run(network, x, 'learn', { pixels: true });
      return [run()[stages[1]].mean(3), tf.variableGrads(() => run().top.sum(), [filter]).grads[filter.name].mean()];
    });
    expectClose(features, TORCHVISION[name]);
    expectClose(gradient, [tf.util.sum(TORCHVISION[name])]);
    weights.dispose();
  });
});

test.each([
  ['the other ResNet', FILES.resnet50, '"layer1.0.conv1.weight" has another shape'],
  ['half a download', FILES.resnet18.subarray(0, 1e6), 'it is cut short'],
  ['a web page', Buffer.from('<!doctype html><title>Sign in</title>'), 'it is not in the safetensors format'],
])('%s is refused by name', (_, bytes, reason) => {
  expect(() => readBackbone('resnet18', bytes, 'a.bin')).toThrow(`a.bin: does not hold timm's ResNet-18 (${reason}).`);
});
