import * as tf from '@tensorflow/tfjs';
import { beforeEach, describe, expect, test } from 'vitest';
import { batchNormRelu } from './ops/batch-norm';
import { convolvePixels } from './ops/convolution';
import { adamRates, Optimiser, follow } from './optimiser';
import { compileStep } from './step';
import { expectClose, noise, use } from './testing/backends';

const variable = (values, shape?) => tf.tidy(() => tf.variable(tf.tensor(values, shape)));
const read = async (tensor) => [...(await tensor.data())];

function adder(total) {
  const step = compileStep({ x: [] }, ({ x }) => {
    const before = total.clone();
    total.assign(total.add(x));
    return { before };
  });
  return { ...step, add: async (x) => (await step.run({ x: Float32Array.of(x) }, ['before'])).before[0] };
}

describe.each(['wasm', 'webgpu-stock', 'webgpu'])('on %s', (backend) => {
  beforeEach(() => use(backend));

  test('runs that are queued at once happen in order, across steps that share a variable', async () => {
    const total = variable([0]);
    const [first, second] = [adder(total), adder(total)];
    expect(await Promise.all([first.add(1), second.add(10), first.add(100), first.add(1000)])).toEqual([0, 1, 11, 111]);
    first.dispose();
    second.dispose();
    expect(await read(total)).toEqual([1111]);
  });

  test('between runs, a variable can be copied, cloned, computed with and assigned', async () => {
    const [total, copy] = [variable([0]), variable([0])];
    const step = adder(total);
    await step.add(1);
    copy.assign(total);
    await step.add(1);
    const clone = total.clone();
    await step.add(1);
    total.assign(total.mul(10));
    await step.add(1);
    expect(await Promise.all([copy, clone, total].map(read))).toEqual([[1], [2], [31]]);
  });

  test('a step that only reads a variable sees what another has made of it since', async () => {
    const total = variable([0]);
    const [writer, reader] = [adder(total), compileStep({}, () => ({ twice: total.mul(2) }))];
    const seen = [];
    for (const x of [1, 10, 100]) {
      await writer.add(x);
      seen.push(...(await reader.run({}, ['twice'])).twice);
    }
    expect(seen).toEqual([2, 22, 222]);
  });

  test('two variables can swap, and a tensor from outside the step is read', async () => {
    const [a, b, outside] = [variable([1, 2]), variable([3, 4]), tf.tensor([10, 20])];
    const step = compileStep({}, () => {
      const old = a.clone();
      a.assign(b);
      b.assign(old);
      return { sum: a.add(outside) };
    });
    expect([...(await step.run({}, ['sum'])).sum]).toEqual([13, 24]);
    a.assign(b);
    expect([...(await step.run({}, ['sum'])).sum]).toEqual([11, 22]);
  });

  test("AdamW's first move is the learning rate, and only matrices decay", async () => {
    const [matrix, vector] = [variable([[2, -2]]), variable([2, -2])];
    const optimiser = new Optimiser([matrix, vector]);
    const step = compileStep({ rates: [2] }, ({ rates }) =>
      optimiser.minimise(rates, () => ({ total: matrix.mul(vector).sum() })),
    );
    await step.run({ rates: adamRates(0, 0.1, 0.5) }, []);
    expectClose(await read(matrix), [1.8, -1.8]);
    expectClose(await read(vector), [1.9, -1.9]);
  });

  test('training leaks no tensors and holds no more memory as it goes', async () => {
    const before = tf.memory().numTensors;
    const weights = [noise([3, 3, 4, 4]), noise([4]), noise([4])].map(({ values, shape }) => variable(values, shape));
    const [optimiser, average] = [new Optimiser(weights), variable([0, 0, 0, 0])];
    const step = compileStep({ x: [1, 4, 4, 4], rates: [2] }, ({ x, rates }) =>
      optimiser.minimise(rates, () => {
        const { y, mean } = batchNormRelu(convolvePixels(x, weights[0], 1), weights[1], weights[2]);
        follow([average], [mean], 0.1);
        return { total: y.square().mean() };
      }),
    );
    const history = [];
    for (let i = 0; i < 12; i++) {
      const { total } = await step.run({ x: noise([64]).values, rates: adamRates(i, 0.02, 0) }, ['total']);
      await average.data();
      history.push({ loss: total[0], tensors: tf.memory().numTensors, bytes: tf.memory().numBytesAllocatedInGPU });
    }
    expect(history[11].loss).toBeLessThan(history[0].loss);
    expect(history[11].tensors).toBe(history[0].tensors);
    // The stock backend's pool of buffers takes longer to settle.
    if (backend === 'webgpu') expect(history[11].bytes).toBe(history[2].bytes);
    for (const held of [step, optimiser, average, ...weights]) held.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });

  test('an input of the wrong size is refused by name', async () => {
    const step = compileStep({ x: [2, 3] }, ({ x }) => ({ x }));
    await expect(step.run({ x: new Float32Array(5) }, [])).rejects.toThrow('x has 5 numbers, but its shape is [2, 3]');
  });
});

test('a body that reads values back is refused, and its variables are unharmed', async () => {
  await use('webgpu');
  const total = variable([5]);
  const step = compileStep({ x: [1] }, ({ x }) => {
    total.assign(x);
    return { y: tf.tensor(x.dataSync()) };
  });
  await expect(step.prepare()).rejects.toThrow('A step cannot read values back');
  expect(await read(total.add(1))).toEqual([6]);
});

test.each([
  ['is lost', (device) => device.destroy(), 'The GPU was lost'],
  ['refuses a command', (device) => device.createBuffer({ size: 4, usage: 0 }), 'The GPU failed'],
])('a step fails when the device %s, and the next start gets a new one', async (_, harm, message) => {
  await use('webgpu');
  const step = adder(variable([0]));
  await step.add(1);
  harm(tf.backend().device);
  await expect(step.add(1)).rejects.toThrow(message);
  step.dispose();
  await use('webgpu');
  expect(await adder(variable([7])).add(1)).toBe(7);
});
