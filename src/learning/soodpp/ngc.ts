/** NGC, noise-driven global consistency: the sampled cells as two sets of masses, matched by optimal transport. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { sinkhorn } from '../../compute/ops/sinkhorn';
import type { DetectorSettings } from './settings';

const ROUNDS = 50;

/** n cells, of which those marked in `sampled` take part. */
export interface CellSets {
  /** [n] each: both networks' probabilities for the teacher's best class. */
  teacherScores: tf.Tensor;
  studentScores: tf.Tensor;
  /** [n, 2] */
  positions: tf.Tensor;
  sampled: tf.Tensor;
  /** [2, n]: standard normal draws for the teacher and the student. */
  noise: tf.Tensor;
}

export interface Ngc {
  /** Has the gradient of L_GC + L̃_GC + L_plan. Its value means nothing; `value` is the one to report. */
  surrogate: tf.Tensor;
  /** ⟨C, P⟩, summed over the clean and the noisy plan. */
  value: tf.Tensor;
  /** [n, n], with the teacher's cells as rows. */
  cost: tf.Tensor;
  /** [2, n, n]: clean, then noisy. */
  plans: tf.Tensor;
}

/** Distance plus difference in score, each over its own largest entry. */
export function transportCost({ teacherScores, studentScores, positions, sampled }: CellSets): tf.Tensor {
  const pairs = sampled.expandDims(1).mul(sampled);
  const scaled = (term: tf.Tensor) => term.mul(pairs).div(term.mul(pairs).max().add(1e-8));
  const apart = positions.expandDims(1).sub(positions).square().sum(2).sqrt();
  return scaled(apart).add(scaled(teacherScores.expandDims(1).sub(detach(studentScores)).abs()));
}

export function ngcLoss(
  sets: CellSets,
  { epsilon, noise, debias }: Pick<DetectorSettings, 'epsilon' | 'noise' | 'debias'>,
): Ngc {
  const cost = transportCost(sets);
  const kernel = cost.div(-epsilon).exp();

  // [2, n]: d = exp(score), and d̃ = d + β·ξ, kept positive so that its logarithm exists.
  const [teacherNoise, studentNoise] = tf.unstack(sets.noise);
  const massesOf = (scores: tf.Tensor, draws: tf.Tensor) =>
    tf.stack([scores.exp(), scores.exp().add(draws.mul(noise)).maximum(1e-3)]).mul(sets.sampled);
  const shares = (masses: tf.Tensor) => masses.div(masses.sum(1, true).add(1e-8));
  const studentMasses = massesOf(sets.studentScores, studentNoise);
  const [a, b] = [shares(massesOf(sets.teacherScores, teacherNoise)), shares(studentMasses)];

  // Rows 0 and 1 move the teacher to the student. Rows 2 and 3 move the student to itself: that dual is not zero even
  // when the two agree, and left in, it only flattens the student's scores.
  const { u, v } = sinkhorn(kernel, tf.concat([a, b]), tf.concat([b, b]), ROUNDS);
  const [dual, ownDual] = tf.split(v.add(1e-30).log().mul(epsilon), 2);
  const plans = u.slice(0, 2).expandDims(2).mul(kernel).mul(v.slice(0, 2).expandDims(1));

  const counted = [1, Number(noise > 0)];
  const [clean, noisy] = tf.unstack(plans.mul(studentMasses.expandDims(1)));
  const planLoss = clean.sub(noisy).square().sum().div(sets.sampled.sum().square().add(1e-8));
  const surrogate = (debias ? dual.sub(ownDual) : dual).mul(b).sum(1).mul(counted).sum().add(planLoss);
  return { surrogate, value: plans.mul(cost).sum([1, 2]).mul(counted).sum(), cost, plans };
}
