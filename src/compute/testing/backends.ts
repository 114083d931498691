import * as tf from '@tensorflow/tfjs';
import { randomLcg, randomUniform } from 'd3-random';
import { expect } from 'vitest';
import { startBackend } from '../backend';
import { compileStep } from '../step';

export function memoryStore() {
  const kept = new Map();
  return { kept, get: async (key) => kept.get(key), put: async (key, bytes) => void kept.set(key, bytes) };
}

/** `cpu` is TensorFlow.js's own JavaScript backend, on which every kernel runs as its plain definition. */
export const use = (name, variant = 'cpu-4x16') =>
  name === 'cpu' ? tf.setBackend('cpu') : startBackend(name, memoryStore(), variant);

/** Seeded by the shape and the range, so the same call gives the same numbers. */
export function noise(shape, low = -1, high = 1) {
  const size = tf.util.sizeFromShape(shape);
  const draw = randomUniform.source(randomLcg(size + 1000 * (high - low) + shape.length))(low, high);
  return { shape, values: Float32Array.from({ length: size }, draw) };
}

export function wholeNoise(shape, count) {
  return { shape, values: noise(shape, 0, count).values.map(Math.floor) };
}

/** Runs `body` once, as a step on the current backend. It takes the inputs in order and returns a list of tensors. */
export async function evaluate(inputs, body) {
  let count = 0;
  const step = compileStep({ ...inputs.map(({ shape }) => shape) }, (tensors) => {
    const outputs = [body(...Object.values(tensors))].flat();
    count = outputs.length;
    return { ...outputs };
  });
  const fed = { ...inputs.map(({ values }) => Float32Array.from(values)) };
  try {
    await step.prepare();
    await step.run(fed, []);
    return Object.values(await step.run(fed, [...Array(count).keys()].map(String)));
  } finally {
    step.dispose();
  }
}

/** Within `tolerance` of the largest expected value, or of 1. */
export function expectClose(actual, expected, tolerance = 1e-4, label = '') {
  expect(actual.length, label).toBe(expected.length);
  const scale = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const wrong = actual.findIndex((value, i) => !(Math.abs(value - expected[i]) <= tolerance * scale));
  expect(wrong, `${label} has ${actual[wrong]} where ${expected[wrong]} belongs`).toBe(-1);
}
