import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { evaluate, expectClose, noise, use } from '../testing/backends';

test("wasm's detours give what the stock JavaScript kernels give, and leak nothing", async () => {
  const inputs = [noise([3, 5, 7]), noise([2, 3, 2, 3, 5])];
  const body = (a, x) => [
    tf.matMul(a, a, true),
    tf.matMul(a, a, false, true),
    ...tf.unstack(x, 1),
    ...tf.unstack(x, -2),
  ];
  await use('cpu');
  const expected = await evaluate(inputs, body);
  await use('wasm');
  const held = tf.backend().numDataIds();
  const found = await evaluate(inputs, body);
  expect(found).toHaveLength(8);
  found.forEach((values, i) => expectClose(values, expected[i]));
  expect(tf.backend().numDataIds()).toBe(held);
});
