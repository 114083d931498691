import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { trace } from '../graph/trace';
import { Optimiser } from '../optimiser';
import { VARIANTS } from '../webgpu/variants';
import { compile } from './compile';

beforeAll(() => tf.setBackend('cpu'));

const planOf = (shapes, body, bankLimit = 1 << 24) =>
  compile(trace(shapes, body, VARIANTS['gpu-2x8']), VARIANTS['gpu-2x8'], bankLimit);

test('a long chain of arithmetic and its gradient take one dispatch', () => {
  const chain = (x) => range(30).reduce((y) => y.mul(x).tanh(), x);
  const plan = planOf({ x: [100] }, ({ x }) => ({ y: chain(x), dx: tf.grad(chain)(x) }));
  expect(plan.dispatches).toHaveLength(1);
});

test('the optimiser takes as few dispatches for fifty weights as for one', () => {
  const dispatchesFor = (count) => {
    const weights = range(count).map((i) => tf.variable(tf.ones([i + 2, 3])));
    const optimiser = new Optimiser(weights);
    const total = () => tf.addN(weights.map((weight) => weight.square().sum()));
    return planOf({ rates: [2] }, ({ rates }) => optimiser.minimise(rates, () => ({ total: total() }))).dispatches
      .length;
  };
  expect(dispatchesFor(50)).toBeLessThanOrEqual(dispatchesFor(1) + 1);
});

test('twenty layers reuse the memory of three, in as many buffers as the limit needs', () => {
  const body = ({ x }) => ({ y: range(20).reduce((y) => y.matMul(x), x) });
  const { bankSizes } = planOf({ x: [64, 64] }, body, 2 * 4096);
  expect(bankSizes).toEqual([2 * 4096, 2 * 4096]);
  expect(() => planOf({ x: [64, 64] }, body, 4000)).toThrow('too large for this GPU');
});
