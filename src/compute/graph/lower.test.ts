import * as tf from '@tensorflow/tfjs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, expectClose, noise, use } from '../testing/backends';

/** Vulkan promises sin and cos only to 2⁻¹¹. */
const TOLERANCE = 1e-3;

async function expectAsStock(inputs, body, variant?) {
  await use('cpu');
  const expected = await evaluate(inputs, body);
  await use('webgpu', variant);
  const found = await evaluate(inputs, body);
  expect(found).toHaveLength(expected.length);
  found.forEach((values, i) => expectClose(values, expected[i], TOLERANCE, `output ${i}`));
}

const withGradients =
  (body) =>
  (...inputs) => [
    body(...inputs),
    ...tf.grads((...x) =>
      body(...x)
        .sin()
        .sum(),
    )(inputs),
  ];

const EDGES = { shape: [8], values: [0, -0.5, 0.5, 1.5, -2, 1e-6, 90, -90] };

test('functions of one tensor give what stock TensorFlow.js gives, at their edges too', () =>
  expectAsStock([EDGES, noise([9], 0.1, 3)], (x, positive) => [
    ...[
      'abs',
      'atan',
      'ceil',
      'floor',
      'neg',
      'relu',
      'round',
      'sigmoid',
      'sign',
      'softplus',
      'square',
      'step',
      'tanh',
      'toInt',
      'toBool',
    ].map((op) => x[op]()),
    ...['cos', 'sin', 'exp', 'log', 'log1p', 'reciprocal', 'rsqrt', 'sqrt'].map((op) => positive[op]()),
    x.abs().log1p().div(x.abs().add(1e-12)),
    x.clipByValue(-1, Infinity),
    ...[0, 2, 3].map((power) => x.clipByValue(-2, 2).pow(power)),
    tf.atan2(x.reshape([8, 1]), x.slice(0, 5)),
    tf.oneHot(positive.toInt(), 3),
  ]));

test('functions of two tensors broadcast as in stock TensorFlow.js', () =>
  expectAsStock([noise([3, 1, 5]), noise([4, 1], 0.2, 1)], (a, b) => [
    ...['add', 'sub', 'mul', 'div', 'mod', 'floorDiv', 'maximum', 'minimum', 'squaredDifference'].map((op) => a[op](b)),
    ...['equal', 'notEqual', 'less', 'lessEqual', 'greater', 'greaterEqual'].map((op) => a.round()[op](b.round())),
    tf.where(a.greater(0).logicalAnd(b.less(0.6)).logicalOr(a.less(0.5).logicalNot()), a, b),
    tf.addN([a, tf.onesLike(a), tf.zerosLike(a), tf.fill(a.shape, 3)]).mul(tf.range(2, 12, 2)),
    tf.gather(a, b.flatten().mul(4).toInt(), 2),
  ]));

test.each(['cpu-4x16', 'gpu-4x8-staged'])(
  'long reductions and matrix products, with their gradients, on %s',
  async (variant) => {
    const sums = (x) => [x.sum(), x.mean([0, 1]), x.max([0, 2]), x.min(1, true), x.softmax(), x.logSoftmax()];
    await expectAsStock([noise([3, 301, 5])], sums, variant);
    const products = (a, b) =>
      tf
        .matMul(a, b)
        .add(tf.matMul(a.transpose(), b.transpose(), true, true))
        .mul(0.1);
    await expectAsStock([noise([67, 30]), noise([30, 11])], withGradients(products), variant);
    // Sums this long run as convolutions.
    const long = (a, b) => [
      tf.matMul(a, b),
      tf.matMul(a, a, false, true),
      tf.matMul(b, b, true),
      tf.matMul(b, a, true, true),
    ];
    await expectAsStock([noise([5, 1030]), noise([1030, 8])], long, variant);
    await expectAsStock(
      [noise([2, 3, 4]), noise([2, 5, 4])],
      withGradients((a, b) => tf.matMul(a, b, false, true)),
      variant,
    );
  },
);

/** Each takes a tensor of rank 3 and an axis, and gives a tensor of rank 3. */
const MOVES = {
  tanh: (x) => x.mul(1.5).add(0.1).tanh().mul(x.sigmoid()),
  centre: (x, axis) => x.sub(x.mean(axis, true).mul(0.5)),
  sum: (x, axis) =>
    x
      .sum([axis, (axis + 1) % 3], true)
      .mul(0.1)
      .add(x),
  transpose: (x, axis) => x.transpose([0, 1, 2].map((i) => (axis - i + 3) % 3)),
  reshape: (x) => x.reshape(x.shape.toReversed()),
  slice: (x, axis) => x.slice([0, 0, 0].with(axis, x.shape[axis] >> 1)),
  pad: (x, axis) =>
    x.pad(
      [
        [0, 0],
        [0, 0],
        [0, 0],
      ].with(axis, [2, 1]),
      0.5,
    ),
  concat: (x, axis) => tf.concat([x.square(), x], axis),
  restack: (x, axis) =>
    tf.stack(
      tf.unstack(tf.concat([x, x.neg()], axis), axis).map((piece, i) => piece.add(i / 8)),
      2 - axis,
    ),
  tile: (x, axis) => x.tile([1, 1, 1].with(axis, 2)),
  reverse: (x, axis) => x.reverse(axis).mul(x),
};

test('any chain of reshaping, reducing and arithmetic fuses to the same values and gradients', () => {
  const shape = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 3, maxLength: 3 });
  const move = fc.tuple(fc.constantFrom(...Object.keys(MOVES)), fc.nat(2));
  const chain = fc.array(move, { minLength: 2, maxLength: 6, size: 'max' });
  const property = fc.asyncProperty(shape, chain, fc.constantFrom('cpu-4x16', 'gpu-2x8'), (shape, moves, variant) =>
    expectAsStock(
      [noise(shape)],
      withGradients((x) => moves.reduce((y, [name, axis]) => MOVES[name](y, axis), x)),
      variant,
    ),
  );
  return fc.assert(property, { numRuns: 25 });
});
