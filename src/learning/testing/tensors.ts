import * as tf from '@tensorflow/tfjs';
import { expect } from 'vitest';
import { unpackBoxes } from '../tensor-maths';

await tf.setBackend('cpu');

export const number = (tensor) => tensor.dataSync()[0];

export const boxes = (nested) => unpackBoxes(tf.tensor(nested));

export const degrees = (angle) => (angle * Math.PI) / 180;

export const logit = (p) => Math.log(p / (1 - p));

export const closeTo = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

/** Central differences of a function of a list of numbers. */
export const slopesOf = (f, at, step = 1e-2) =>
  at.map((value, i) => (f(at.with(i, value + step)) - f(at.with(i, value - step))) / (2 * step));

/** Holds the gradient of a tensor function equal to its finite differences. */
export function expectGradient(f, at, digits = 2) {
  const expected = slopesOf((values) => number(f(tf.tensor1d(values))), at);
  expect(expected.some((slope) => Math.abs(slope) > 0.02)).toBe(true);
  expect(tf.grad(f)(tf.tensor1d(at)).arraySync()).toEqual(closeTo(expected, digits));
}
