import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { orthogonalise } from './orthogonalise';
import { evaluate, expectClose, use } from './testing/backends';

/** Orthonormal columns: the first of the discrete cosine transform's. */
const cosines = (rows, columns) =>
  tf
    .range(0.5, rows)
    .reshape([-1, 1])
    .mul(tf.range(0, columns).mul(Math.PI / rows))
    .cos()
    .mul(tf.range(0, columns).minimum(1).add(1).div(rows).sqrt());

test.each(['wasm', 'webgpu'])(
  'on %s, singular values from 0.2 to 20 all come near 1, and the directions stay',
  async (backend) => {
    await use('cpu');
    const singular = [20, 7, 3, 1, 0.2];
    const bases = [13, 30].map((rows) => cosines(rows, 5).arraySync());
    const turn = cosines(5, 5).arraySync();
    const inputs = bases.map((basis) => ({
      shape: [basis.length, 5],
      values: tf.mul(basis, singular).matMul(turn).dataSync(),
    }));
    await use(backend);
    const results = await evaluate(inputs, (...matrices) =>
      orthogonalise(matrices).map((x, i) => tf.matMul(bases[i], x, true).matMul(turn, false, true)),
    );
    for (const values of results) {
      for (const value of values.filter((_, i) => i % 6 === 0)) expect(Math.abs(value - 1)).toBeLessThan(0.35);
      expectClose(
        values.filter((_, i) => i % 6 !== 0),
        new Float32Array(20),
        0.02,
      );
    }
  },
);
