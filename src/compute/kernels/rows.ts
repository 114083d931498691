/**
 * Weighted sums of rows, and the transpose of that: the heavy part of RoIAlign and of its gradient.
 *
 * Both take `indices` and `weights` of shape [taps, batch, count]. Row j of the mix is the sum over taps of
 * weights[tap, b, j] · source[b, indices[tap, b, j]]. Indices are whole numbers within the source's rows.
 */
import * as tf from '@tensorflow/tfjs';
import { padToFours, reduce, reshape, shaded, trim } from '../graph/build';
import type { GpuKernel } from './kernel';
import { largestDivisor, operands, repeat } from './wgsl';

const LANES = 8;
/** A thread's loop stays within the 65,535 turns that lavapipe allows. */
const MOST_PER_THREAD = 16384;
/** A GPU spreads into up to this many floats of partial sums, to keep more threads busy. */
const PARTIAL_SUMS = 1 << 22;

/** Indices into the rows of all the batch. */
function flatIndices(indices: tf.Tensor, rows: number): tf.Tensor {
  return indices.add(tf.range(0, indices.shape[1]!).mul(rows).expandDims(1)).toInt().flatten();
}

/** Takes the source [batch, rows, channels], indices and weights. Gives [batch, count, channels]. */
export const mixRows: GpuKernel<void> = {
  plain([source, indices, weights]) {
    const [, rows, channels] = source.shape;
    const picked = tf.gather(source.reshape([-1, channels]), flatIndices(indices, rows));
    return picked
      .reshape([...weights.shape, channels])
      .mul(weights.expandDims(3))
      .sum(0);
  },
  wasm: mixOnCpu,
  tensorflow: mixOnCpu,
  readsBack: true,
  webgpu([source, indices, weights], _, { software }) {
    const [taps, batch, count] = indices.shape;
    const [, rows, channels] = source.shape;
    const quads = Math.ceil(channels / 4);
    const width = software ? largestDivisor(quads, 4) : 1;
    const threads = (count * quads) / width;
    const code = `
      ${operands({ source: 'vec4f', indices: 'f32', weights: 'f32', result: 'vec4f' })}
      @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
        if (id.x >= ${threads}) { return; }
        let j = id.y * ${count} + id.x / ${quads / width};
        let quad = id.x % ${quads / width} * ${width};
        ${repeat(
          taps,
          (tap) => `
          let at${tap} = (id.y * ${rows} + u32(indices[${tap * batch * count} + j])) * ${quads} + quad;
          let weight${tap} = weights[${tap * batch * count} + j];`,
        )}
        ${repeat(width, (q) => `result[j * ${quads} + quad + ${q}] = ${repeat(taps, (tap) => `weight${tap} * source[at${tap} + ${q}]`, ' + ')};`)}
      }`;
    const inputs = [padToFours(source, 2), indices, weights];
    const mix = shaded(
      { name: 'mix rows', code, workgroups: [Math.ceil(threads / 64), batch, 1] },
      [batch, count, 4 * quads],
      inputs,
    );
    return trim(mix, [batch, count, channels]);
  },
};

/** Takes a mix [batch, count, channels], indices and weights. Gives [batch, rows, channels]. */
export const spreadRows: GpuKernel<{ rows: number }> = {
  plain([mix, indices, weights], { rows }) {
    const [batch, , channels] = mix.shape;
    const shares = weights.expandDims(3).mul(mix).reshape([-1, channels]);
    return tf
      .scatterND(flatIndices(indices, rows).expandDims(1), shares, [batch * rows, channels])
      .reshape([batch, rows, channels]);
  },
  wasm: spreadOnCpu,
  tensorflow: spreadOnCpu,
  readsBack: true,
  // WGSL has no float atomics. Each thread adds into sums that are its alone, so the result is also repeatable.
  webgpu([mix, indices, weights], { rows }, { software }) {
    const [taps, batch, count] = indices.shape;
    const channels = mix.shape[2];
    const quads = Math.ceil(channels / 4);
    const width = software ? largestDivisor(quads, 4) : 1;
    const affordable = software ? 1 : Math.min(Math.sqrt(count), PARTIAL_SUMS / (batch * rows * channels));
    const parts = Math.ceil(Math.max(affordable, count / MOST_PER_THREAD));
    const perPart = Math.ceil(count / parts);
    const threads = (parts * batch * quads) / width;
    const lanes = software ? LANES : 32;
    const code = `
      ${operands({ mixed: 'vec4f', indices: 'f32', weights: 'f32', result: 'vec4f' })}
      @compute @workgroup_size(${lanes}) fn main(@builtin(global_invocation_id) id: vec3u) {
        if (id.x >= ${threads}) { return; }
        let quad = id.x % ${quads / width} * ${width};
        let image = id.x / ${quads / width} % ${batch};
        let part = id.x / ${(quads / width) * batch};
        let start = (part * ${batch} + image) * ${rows * quads} + quad;
        for (var row = 0u; row < ${rows}; row += 8) {
          ${repeat(8, (i) => repeat(width, (q) => `result[start + min(row + ${i}, ${rows - 1}) * ${quads} + ${q}] = vec4f();`))}
        }
        let end = image * ${count} + min(${count}, (part + 1) * ${perPart});
        for (var j = image * ${count} + part * ${perPart}; j < end; j++) {
          ${repeat(width, (q) => `let share${q} = mixed[j * ${quads} + quad + ${q}];`)}
          ${repeat(
            taps,
            (tap) => `{
            let at = start + u32(indices[${tap * batch * count} + j]) * ${quads};
            let weight = weights[${tap * batch * count} + j];
            ${repeat(width, (q) => `result[at + ${q}] += weight * share${q};`)}
          }`,
          )}
        }
      }`;
    const shape = [batch, rows, 4 * quads];
    const inputs = [padToFours(mix, 2), indices, weights];
    const partial = shaded(
      { name: 'spread rows', code, workgroups: [Math.ceil(threads / lanes), 1, 1] },
      [parts, ...shape],
      inputs,
    );
    return trim(reshape(reduce('sum', partial, [0]), shape), [batch, rows, channels]);
  },
};

function mixOnCpu([source, indices, weights]: tf.Tensor[]): tf.Tensor {
  return addRows(source, indices, weights, indices.shape[2]!, 'mix');
}

function spreadOnCpu([mix, indices, weights]: tf.Tensor[], { rows }: { rows: number }): tf.Tensor {
  return addRows(mix, indices, weights, rows, 'spread');
}

/** The plain definitions hold every tap's rows in memory at once, which takes longer than the arithmetic. */
function addRows(
  x: tf.Tensor,
  indices: tf.Tensor,
  weights: tf.Tensor,
  length: number,
  way: 'mix' | 'spread',
): tf.Tensor {
  const [taps, batch, count] = indices.shape;
  const [, given, channels] = x.shape;
  const [from, rowOf, weightOf] = [x, indices, weights].map((tensor) => tensor.dataSync<'float32'>());
  const to = new Float32Array(batch * length * channels);
  const mixing = way === 'mix';
  for (let at = 0; at < batch * count; at++) {
    const image = (at / count) | 0;
    const j = at - image * count;
    for (let tap = 0; tap < taps; tap++) {
      const row = rowOf[tap * batch * count + at] | 0;
      const read = (image * given + (mixing ? row : j)) * channels;
      const write = (image * length + (mixing ? j : row)) * channels;
      addScaled(to, write | 0, from, read | 0, channels | 0, weightOf[tap * batch * count + at]);
    }
  }
  return tf.tensor(to, [batch, length, channels]);
}

function addScaled(to: Float32Array, write: number, from: Float32Array, read: number, count: number, weight: number) {
  if (weight === 0) return;
  let i = 0;
  // V8 checks the arrays once a turn, so four sums to a turn take half the time.
  for (; i + 4 <= count; i += 4) {
    to[write + i] += weight * from[read + i];
    to[write + i + 1] += weight * from[read + i + 1];
    to[write + i + 2] += weight * from[read + i + 2];
    to[write + i + 3] += weight * from[read + i + 3];
  }
  for (; i < count; i++) to[write + i] += weight * from[read + i];
}
