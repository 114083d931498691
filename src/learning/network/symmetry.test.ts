import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { adamRates } from '../../compute/optimiser';
import { compileStep } from '../../compute/step';
import { expectClose, noise, use } from '../../compute/testing/backends';
import { Random } from '../random';
import { conv } from './description';
import { initialValues, Weights } from './weights';

const layer = { tied: true, then: 'relu' };
const network = { inputChannels: 4, layers: [conv('a', 8, { ...layer, size: 4, stride: 2 }), conv('b', 8, layer)] };
const turn = (x) => x.transpose([0, 2, 1, 3]).reverse(2);

test.each(['wasm', 'webgpu'])(
  'on %s, tied layers answer a turned picture alike, also after training',
  async (backend) => {
    await use(backend);
    const weights = new Weights([network], initialValues([network], new Random(1)));
    const optimiser = weights.newOptimiser();
    const features = (x) => weights.run(network, x, 'learn', { pixels: true }).b;
    const { shape, values } = noise([1, 8, 8, 4]);
    const learn = compileStep({ x: shape, rates: [2] }, ({ x, rates }) =>
      optimiser.minimise(rates, () => ({ total: features(x).sub(tf.range(0, 8)).square().mean() })),
    );
    const losses = [];
    for (let i = 0; i < 5; i++)
      losses.push(...(await learn.run({ x: values, rates: adamRates(i, 0.02, 0) }, ['total'])).total);
    expect(losses[4]).toBeLessThan(losses[0]);

    // Channels trade places in a turn, so their sum is compared.
    const both = compileStep({ x: shape }, ({ x }) => ({
      before: features(turn(x)).sum(3),
      after: turn(features(x)).sum(3),
    }));
    const { before, after } = await both.run({ x: values }, ['before', 'after']);
    expectClose(before, after, 1e-3);
  },
);
