import * as tf from '@tensorflow/tfjs';
import { range, sum } from 'd3-array';
import { beforeEach, describe, expect, test } from 'vitest';
import { PatchPool } from '../patch-pool';
import { evaluate, expectClose, noise, use } from '../testing/backends';
import { batchNormRelu } from './batch-norm';
import { convolve, convolveBiasRelu, convolvePixels } from './convolution';
import { detach } from './gradient';
import { pickRows } from './pick';
import { roiAlign } from './roi-align';
import { sinkhorn } from './sinkhorn';
import { upsample } from './upsample';

const given = (shape, ...values) => ({ shape, values: values.flat() });

describe.each(['wasm', 'webgpu'])('on %s', (backend) => {
  beforeEach(() => use(backend));

  test('convolution equals a loop, with the odd row of padding below', async () => {
    const [x, filter, bias] = [noise([1, 6, 5, 3]), noise([3, 3, 3, 2]), noise([2])];
    const expected = [];
    for (const [row, column, out] of range(18).map((i) => [Math.floor(i / 6), (i >> 1) % 3, i & 1])) {
      const term = (i) => {
        const [y, z] = [2 * row + Math.floor(i / 9), 2 * column + (Math.floor(i / 3) % 3) - 1];
        return y < 6 && z >= 0 && z < 5 ? x.values[(y * 5 + z) * 3 + (i % 3)] * filter.values[2 * i + out] : 0;
      };
      expected.push(sum(range(27), term));
    }
    const [y, fused] = await evaluate([x, filter, bias], (x, f, b) => [
      convolve(x, f, 2),
      convolveBiasRelu(x, f, b, 2),
    ]);
    expectClose(y, expected);
    expectClose(
      fused,
      expected.map((value, i) => Math.max(0, value + bias.values[i & 1])),
    );
  });

  test('batch norm is accurate when the mean dwarfs the spread', async () => {
    const inputs = [given([4, 1], 10001, 10003, 10005, 10007), given([1], 2), given([1], 1)];
    const [y, mean, variance] = await evaluate(inputs, (...tensors) => Object.values(batchNormRelu(...tensors)));
    expectClose(y, [0, 1 - 2 / Math.sqrt(5), 1 + 2 / Math.sqrt(5), 1 + 6 / Math.sqrt(5)]);
    expect([...mean, ...variance]).toEqual([10004, 5]);
  });

  test('RoIAlign reads a ramp at the turned bins, and fades to 0 outside the map', async () => {
    // The value of a cell is 100 · level + 10 · row + column.
    const features = given(
      [1, 2, 6, 6, 1],
      range(72).map((i) => 100 * Math.floor(i / 36) + 10 * (Math.floor(i / 6) % 6) + (i % 6)),
    );
    const rois = given([1, 3, 6], [2.5, 3, 4, 2, Math.PI / 2, 1], [5.5, 1, 1, 0, 0, 0], [-1, 1, 1, 0, 0, 0]);
    const [bins] = await evaluate([features, rois], (features, rois) => roiAlign(features, rois, 2));
    expectClose(bins, [123, 143, 122, 142, 11.25, 3.75, 11.25, 3.75, 0, 2.5, 0, 2.5]);
  });

  test("Sinkhorn finds the closed form's plan, and leaves out a cell with no mass", async () => {
    // Between two equal masses with G = [1 g; g 1], the plan is G / (2 + 2g).
    const [g, mass] = [0.25, given([1, 3], 0.5, 0.5, 0)];
    const kernel = given([3, 3], [1, g, 0.7], [g, 1, 0.1], [0.3, 0.9, 1]);
    const [u, v] = await evaluate([kernel, mass, mass], (...tensors) => Object.values(sinkhorn(...tensors, 20)));
    const plan = kernel.values.map((entry, i) => u[Math.floor(i / 3)] * entry * v[i % 3]);
    expectClose(plan, [0.4, 0.1, 0, 0.1, 0.4, 0, 0, 0, 0]);
  });

  test('a crop turned a quarter, with red and blue swapped, holds the pixels one would pick by hand', async () => {
    const pool = new PatchPool(2, 3);
    pool.write(1, Uint8ClampedArray.from(range(9).flatMap((i) => [17 * i, 0, 255, 51])));
    const crop = given([1, 20], 1, [0, 1, -1, 0, 2, 0], [0, 0, 1, 0], [0, 0, 0, 0.5], [1, 0, 0, 0], 0);
    const [pixels] = await evaluate([crop], (crops) => pool.cut(crops, 2));
    pool.dispose();
    expectClose(
      pixels,
      [1, 4, 0, 3].flatMap((i) => [1, 0.5, i / 15, 0.2]),
    );
  });

  test('no gradient flows through detach', async () => {
    const [gradient] = await evaluate(
      [given([2], 3, 4)],
      tf.grad((x) => x.mul(detach(x))),
    );
    expect([...gradient]).toEqual([3, 4]);
  });

  const constant = ({ values, shape }) => tf.tensor(values, shape);
  test.each([
    ['convolve', [noise([2, 5, 4, 3]), noise([3, 3, 3, 2])], (x, filter) => convolve(x, filter, 2)],
    ['convolvePixels', [noise([3, 3, 3, 2])], (filter) => convolvePixels(constant(noise([2, 5, 4, 3])), filter, 2)],
    ['batchNormRelu', [noise([2, 3, 2, 3]), noise([3], 0.5, 2), noise([3])], (...inputs) => batchNormRelu(...inputs).y],
    ['upsample', [noise([1, 2, 3, 2])], upsample],
    ['pickRows', [noise([4, 3])], (x) => pickRows(x, tf.tensor([2, 0, 2]))],
    ['roiAlign', [noise([1, 2, 3, 3, 2])], (x) => roiAlign(x, tf.tensor([[[1.3, 0.4, 3, 2, 0.6, 1]]]), 3)],
  ])("%s's gradient matches finite differences", async (_, inputs, op) => {
    const loss = (...tensors) => {
      const y = op(...tensors);
      return y.mul(constant(noise(y.shape, -1, 2))).sum();
    };
    const gradients = await evaluate(inputs, (...tensors) => tf.grads(loss)(tensors));
    await use('cpu');
    const STEP = 1e-3;
    const moved = (k, i, by) => {
      const values = inputs[k].values.with(i, inputs[k].values[i] + by);
      return tf.tidy(() => loss(...inputs.with(k, { ...inputs[k], values }).map(constant)).dataSync()[0]);
    };
    inputs.forEach(({ values }, k) => {
      const slopes = values.map((_, i) => (moved(k, i, STEP) - moved(k, i, -STEP)) / (2 * STEP));
      expectClose(gradients[k], slopes, 3e-3, `input ${k}`);
    });
  });
});
