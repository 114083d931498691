import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { batchNormRelu } from '../ops/batch-norm';
import { convolvePixels } from '../ops/convolution';
import { pickRows } from '../ops/pick';
import { adamRates, follow, Optimiser } from '../optimiser';
import { compileStep } from '../step';
import { expectClose, noise, use } from '../testing/backends';

/** `@tensorflow/tfjs-node` is never a dependency, so these run only where it can be found. */
const found = await use('tensorflow').then(Boolean, () => false);

async function train(backend) {
  await use(backend);
  const before = tf.memory().numTensors;
  const variable = ({ values, shape }) => tf.tidy(() => tf.variable(tf.tensor(values, shape)));
  const [filter, gain, shift, average] = [[3, 3, 4, 4], [4], [4], [4]].map((shape) => variable(noise(shape)));
  average.assign(gain);
  const optimiser = new Optimiser([filter, gain, shift], [filter]);
  const step = compileStep({ x: [1, 4, 4, 4], rows: [3], rates: [2] }, ({ x, rows, rates }) =>
    optimiser.minimise(rates, () => {
      const { y, mean } = batchNormRelu(convolvePixels(x, filter, 1), gain, shift);
      follow([average], [mean], 0.1);
      const picked = pickRows(y.reshape([16, 4]), rows);
      return { total: picked.sub(1).square().mean().add(y.mean()), rows, fixed: tf.ones([2]) };
    }),
  );
  const seen = [];
  for (let i = 0; i < 4; i++) {
    const inputs = {
      x: noise([64], -1, 1 + i).values,
      rows: Float32Array.of(i, 7, 15 - i),
      rates: adamRates(i, 0.05, 0),
    };
    seen.push(...Object.values(await step.run(inputs, ['total', 'rows', 'fixed'])).flatMap((values) => [...values]));
    tf.tidy(() => shift.assign(shift.mul(0.5)));
  }
  for (const held of [filter, gain, shift, average]) seen.push(...(await held.data()));
  for (const held of [step, optimiser, filter, gain, shift, average]) held.dispose();
  expect(tf.memory().numTensors).toBe(before);
  return seen;
}

test.runIf(found)('a step that is replayed as a graph trains as it does op by op in JavaScript', async () => {
  expectClose(await train('tensorflow'), await train('cpu'));
});
