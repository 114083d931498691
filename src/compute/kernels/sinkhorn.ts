import * as tf from '@tensorflow/tfjs';
import { padToFours, reshape, shaded, sliceAxis, transpose, trim } from '../graph/build';
import type { Shader, Value } from '../graph/node';
import type { GpuKernel } from './kernel';
import { operands, repeat } from './wgsl';

/** Keeps a cell with no mass from dividing 0 by 0. */
const TINY = 1e-16;
const LANES = 64;
/** Keeps one dispatch short, and within the 65,535 turns of a loop that lavapipe allows. */
const MOST_TURNS = 32768;

/** Takes G [n, n] and the masses a and b [pairs, n]. Gives u and v, stacked: [2, pairs, n]. */
export const sinkhornScaling: GpuKernel<{ rounds: number }> = {
  plain([kernel, a, b], { rounds }) {
    let [u, v] = [a, b];
    for (let round = 0; round < rounds; round++) {
      v = b.div(tf.matMul(u, kernel).add(TINY));
      u = a.div(tf.matMul(v, kernel, false, true).add(TINY));
    }
    return tf.stack([u, v]);
  },
  webgpu([kernel, a, b], { rounds }) {
    const square = padToFours(kernel, 0, 1);
    const [n] = square.shape;
    const inFours = (x: Value) => transpose(reshape(padToFours(x, 0, 1), [-1, 4, n]), [0, 2, 1]); // [groups, n, 4]
    const [rows, columns] = [inFours(a), inFours(b)];
    const [groups] = rows.shape;
    const atOnce = Math.ceil(MOST_TURNS / (2 * n * Math.ceil(n / 4 / LANES)));
    let [u, both] = [rows, rows];
    for (let done = 0; done < rounds; done += atOnce) {
      const shader = roundsShader(n, groups, Math.min(atOnce, rounds - done));
      both = shaded(shader, [2, groups, n, 4], [square, transpose(square, [1, 0]), rows, columns, u]);
      u = sliceAxis(both, 0, 0, 1);
    }
    return trim(reshape(transpose(both, [0, 1, 3, 2]), [2, -1, n]), [2, ...a.shape]);
  },
};

/** A workgroup takes four pairs through all rounds. A thread works out four cells of each, four terms a turn. */
function roundsShader(n: number, groups: number, rounds: number): Shader {
  const half = (matrix: string, mass: string, from: string, to: string) => `
    storageBarrier();
    for (var quad = lane; quad < ${n / 4}; quad += ${LANES}) {
      ${repeat(4, (i) => `var sum${i} = vec4f();`)}
      for (var k = 0u; k < ${n}; k += 4) {
        ${repeat(4, (j) => `let entries${j} = ${matrix}[(k + ${j}) * ${n / 4} + quad];`)}
        ${repeat(4, (j) => `let scale${j} = scales[${from} + k + ${j}];`)}
        ${repeat(4, (i) => `sum${i} += ${repeat(4, (j) => `entries${j}[${i}] * scale${j}`, ' + ')};`)}
      }
      ${repeat(4, (i) => `scales[${to} + 4 * quad + ${i}] = ${mass}[u + 4 * quad + ${i}] / (sum${i} + ${TINY});`)}
    }`;
  const code = `
    ${operands({ matrix: 'vec4f', transposed: 'vec4f', a: 'vec4f', b: 'vec4f', start: 'vec4f', scales: 'vec4f' })}
    @compute @workgroup_size(${LANES}) fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
      let u = group.x * ${n};
      let v = u + ${groups * n};
      for (var i = lane; i < ${n}; i += ${LANES}) { scales[u + i] = start[u + i]; }
      for (var turn = 0; turn < ${rounds}; turn++) {
        ${half('matrix', 'b', 'u', 'v')}
        ${half('transposed', 'a', 'v', 'u')}
      }
    }`;
  return { name: 'sinkhorn', code, workgroups: [groups, 1, 1] };
}
