import * as tf from '@tensorflow/tfjs';
import type { Optimiser } from '../compute/optimiser';
import type { Weights } from './network/weights';

/** The variables that a checkpoint holds, by name. */
export const stateOf = (weights: Weights, optimiser: Optimiser): Map<string, tf.Variable> =>
  new Map([...weights.variables, ...optimiser.moments.map((moment, i) => [`moment/${i}`, moment] as const)]);

/** Named losses as their sum, and as one tensor, so that a step reads them all back at once. */
export function packLosses(parts: tf.Tensor[]): { total: tf.Tensor; losses: tf.Tensor } {
  const total = tf.addN(parts);
  return { total, losses: tf.stack([total, ...parts]) };
}

export const unpackLosses = (names: readonly string[], values: Float32Array): Record<string, number> =>
  Object.fromEntries(['total', ...names].map((name, i) => [name, values[i]]));
