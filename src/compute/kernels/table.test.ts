import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { PatchPool } from '../patch-pool';
import { evaluate, expectClose, noise, use, wholeNoise } from '../testing/backends';
import { variantsFor } from '../webgpu/variants';
import { KERNELS, run } from './table';

const LAYERS = [
  { input: [2, 7, 5, 3], filter: [3, 3, 3, 5], stride: 1 },
  { input: [3, 9, 12, 8], filter: [3, 3, 8, 20], stride: 2 },
  { input: [1, 11, 10, 20], filter: [1, 1, 20, 7], stride: 2 },
  { input: [1, 8, 19, 1], filter: [5, 5, 1, 2], stride: 3 },
];
const outputOf = ({ input: [batch, rows, columns], filter, stride }) => [
  batch,
  Math.ceil(rows / stride),
  Math.ceil(columns / stride),
  filter[3],
];

const TAPS = [
  { taps: [4, 3, 37], rows: 13, channels: 16 },
  { taps: [1, 1, 90], rows: 21, channels: 7 },
];

/** For each row of the table: lists of its options and then its inputs. */
const CASES = {
  convolution: [
    ...LAYERS.map((layer) => [layer, noise(layer.input), noise(layer.filter)]),
    [LAYERS[0], noise(LAYERS[0].input), noise(LAYERS[0].filter), noise([5])],
  ],
  inputGradient: LAYERS.map((layer) => [layer, noise(outputOf(layer)), noise(layer.filter)]),
  filterGradient: LAYERS.map((layer) => [layer, noise(layer.input), noise(outputOf(layer))]),
  batchNorm: [[undefined, noise([301, 7], 2, 5), noise([7], 0.5, 2), noise([7])]],
  batchNormGradient: [
    [
      undefined,
      ...[-1, -2].map((low) => noise([301, 7], low)),
      noise([7]),
      wholeNoise([301, 7], 3),
      noise([7], -2),
      noise([7], 1, 2),
    ],
  ],
  repeatCells: [[undefined, noise([2, 3, 5, 7])]],
  sumBlocks: [[undefined, noise([2, 6, 10, 7])]],
  mixRows: TAPS.map(({ taps, rows, channels }) => [
    undefined,
    noise([taps[1], rows, channels]),
    wholeNoise(taps, rows),
    noise(taps),
  ]),
  spreadRows: TAPS.map(({ taps, rows, channels }) => [
    { rows },
    noise([taps[1], taps[2], channels]),
    wholeNoise(taps, rows),
    noise(taps),
  ]),
  sinkhornScaling: [
    [{ rounds: 7 }, noise([13, 13], 0.1, 1), noise([5, 13], 0, 1), noise([5, 13], 0.1, 0.9)],
    // Too long for one dispatch.
    [{ rounds: 30 }, noise([300, 300], 0, 0.01), noise([1, 300], 0, 1), noise([1, 300], 0.1, 0.9)],
  ],
  cutCrops: [
    [
      { side: 9, size: 7 },
      {
        shape: [2, 20],
        values: [
          [1, 0.8, 0.6, -0.6, 0.8, 3, -1, ...noise([12]).values, 0],
          [0, 1.5, 0, 0.1, -1.2, -1, 9, ...noise([12], 0, 1).values, 0.4],
        ].flat(),
      },
    ],
  ],
};

async function results(name) {
  const all = [];
  for (const [options, ...inputs] of CASES[name]) {
    if (name !== 'cutCrops') {
      all.push(...(await evaluate(inputs, (...tensors) => run(KERNELS[name], tensors, options))));
      continue;
    }
    const pool = new PatchPool(2, options.side);
    for (const slot of [0, 1])
      pool.write(slot, Uint8ClampedArray.from(noise([options.side ** 2, 4], slot, 255).values));
    all.push(...(await evaluate(inputs, (crops) => pool.cut(crops, options.size))));
    pool.dispose();
  }
  return all;
}

await use('webgpu');
const variants = variantsFor(tf.backend().device);

await use('cpu');
const plain = {};
for (const name in KERNELS) plain[name] = await results(name);

// TensorFlow comes last: lavapipe crashes if it is loaded later, since each brings its own LLVM.
const optional = canRequire('@tensorflow/tfjs-node') ? [['tensorflow']] : [];
const backends = [['wasm'], ['webgpu-stock'], ...variants.map((variant) => ['webgpu', variant]), ...optional];

function canRequire(name) {
  try {
    return Boolean(createRequire(import.meta.url).resolve(name));
  } catch {
    return false;
  }
}

describe.each(backends.map((backend) => [backend.join(' '), backend]))('on %s', (_, backend) => {
  test.each(Object.keys(KERNELS))('%s equals its plain definition', async (name) => {
    await use(...backend);
    const found = await results(name);
    expect(found).toHaveLength(plain[name].length);
    found.forEach((values, i) => expectClose(values, plain[name][i], 1e-4, `case ${i}`));
  });
});
