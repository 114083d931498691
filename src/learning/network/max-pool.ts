import * as tf from '@tensorflow/tfjs';

/** Stands for −∞, which WGSL cannot write. */
const LOWEST = -1e30;

/** Cell i is the largest of cells 2i, 2i + 1 and 2i + 2. */
function poolAlong(x: tf.Tensor, axis: number): tf.Tensor {
  const half = x.shape[axis] / 2;
  const [even, odd] = tf.unstack(x.reshape([tf.util.sizeFromShape(x.shape.slice(0, axis)), half, 2, -1]), 2);
  const margins = [0, 1, 0].map((after): [number, number] => [0, after]);
  const next = even.pad(margins, LOWEST).slice([0, 1, 0]);
  return even.maximum(odd).maximum(next).reshape(x.shape.with(axis, half));
}

/** 3 × 3 at stride 2 with "same" padding, from ops that a compiled step fuses. Rows and columns must be even. */
export const maxPool = (x: tf.Tensor): tf.Tensor => poolAlong(poolAlong(x, 1), 2);
