import * as tf from '@tensorflow/tfjs';

/** Jordan et al.'s Newton–Schulz polynomial, which takes every singular value to near 1 in few rounds. */
const [LINEAR, CUBIC, QUINTIC] = [3.4445, -4.775, 2.0315];
const ROUNDS = 5;

/**
 * Nearly the closest matrices with orthonormal columns. Each is tall, and all have the same number of columns.
 * A round is X ← X·p(XᵀX), so all rounds run on the small square XᵀX, for all the matrices at once.
 */
export function orthogonalise(matrices: tf.Tensor[]): tf.Tensor[] {
  const identity = tf.eye(matrices[0].shape[1] as number);
  const squares = tf.stack(matrices.map((x) => x.matMul(x, true, false)));
  const size = squares.mul(identity).sum([1, 2], true).add(1e-24);
  let gram = squares.div(size);
  let product: tf.Tensor | undefined;
  for (let round = 1; round <= ROUNDS; round++) {
    const factor = identity.mul(LINEAR).add(gram.mul(CUBIC)).add(gram.matMul(gram).mul(QUINTIC));
    product = product ? product.matMul(factor) : factor.mul(size.rsqrt());
    if (round < ROUNDS) gram = factor.matMul(gram).matMul(factor);
  }
  return tf.unstack(product as tf.Tensor).map((right, i) => matrices[i].matMul(right));
}

export const orthogonalisingFlop = (rows: number, columns: number): number =>
  2 * columns ** 2 * (2 * rows + (4 * ROUNDS - 3) * columns);
