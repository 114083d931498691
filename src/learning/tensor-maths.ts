/** Small differentiable functions that the methods' losses share. */
import * as tf from '@tensorflow/tfjs';
import { detach, withGradient } from '../compute/ops/gradient';
import type { Box } from '../geometry/box';

/** Many boxes: each field is a tensor, and all five broadcast against each other. */
export type Boxes = Record<keyof Box, tf.Tensor>;

export const BOX_NUMBERS = 5;

export const boxNumbers = ({ cx, cy, w, h, angle }: Box): number[] => [cx, cy, w, h, angle];

export function boxAt(numbers: Float32Array, offset: number): Box {
  const [cx, cy, w, h, angle] = numbers.subarray(offset, offset + BOX_NUMBERS);
  return { cx, cy, w, h, angle };
}

/** From [..., 5], whose last axis goes. */
export function unpackBoxes(packed: tf.Tensor): Boxes {
  const [cx, cy, w, h, angle] = tf.unstack(packed, packed.rank - 1);
  return { cx, cy, w, h, angle };
}

export const packBoxes = ({ cx, cy, w, h, angle }: Boxes): tf.Tensor => tf.stack([cx, cy, w, h, angle], cx.rank);

/** x²/2β within ±β, and |x| − β/2 beyond. */
export function smoothL1(x: tf.Tensor, beta: number): tf.Tensor {
  const near = x.clipByValue(-beta, beta);
  return near.mul(x.sub(near.mul(0.5))).div(beta);
}

/** Binary cross-entropy from logits, which does not overflow where the sigmoid saturates. */
export const crossEntropy = (logits: tf.Tensor, targets: tf.Tensor): tf.Tensor =>
  logits.softplus().sub(logits.mul(targets));

/** Σ weights · values / Σ weights, and 0 when nothing has weight. */
export const weightedMean = (values: tf.Tensor, weights: tf.Tensor): tf.Tensor =>
  values.mul(weights).sum().div(weights.sum().maximum(1e-6));

/** The same line's angle within [−π/2, π/2). */
export const wrap = (angle: tf.Tensor): tf.Tensor => angle.sub(angle.div(Math.PI).add(0.5).floor().mul(Math.PI));

/** 1 where `a` is the larger, and 0 elsewhere. */
export const above = (a: tf.Tensor, b: tf.Tensor | number): tf.Tensor => a.sub(b).step();

/** `a` where `mask` is 1 and `b` where it is 0. */
export const choose = (mask: tf.Tensor, a: tf.Tensor, b: tf.Tensor): tf.Tensor => b.add(a.sub(b).mul(mask));

/** The same boxes, turned by whole quarters to within 45° of `angle`, which gets no gradient. */
export function facing(boxes: Boxes, angle: tf.Tensor): Boxes {
  const quarters = detach(angle)
    .sub(boxes.angle)
    .div(Math.PI / 2)
    .add(0.5)
    .floor();
  const swapped = quarters.sub(quarters.mul(0.5).floor().mul(2));
  const [w, h] = [choose(swapped, boxes.h, boxes.w), choose(swapped, boxes.w, boxes.h)];
  return { ...boxes, w, h, angle: boxes.angle.add(quarters.mul(Math.PI / 2)) };
}

/** atan2, with a gradient that stays finite at the origin. */
export function angleOf(y: tf.Tensor, x: tf.Tensor, softening = 1e-6): tf.Tensor {
  return withGradient([y, x], () => ({
    value: tf.atan2(y, x.add(1e-20)),
    saved: [y, x],
    gradient(dAngle, [y, x]) {
      const scaled = dAngle.div(x.square().add(y.square()).add(softening));
      return [scaled.mul(x), scaled.mul(y).neg()];
    },
  }));
}

/** The Bhattacharyya distance between boxes read as Gaussians, with Σ = R·diag(w², h²)·Rᵀ/12 (Llerena et al., 2021). */
export function gaussianDistance(a: Boxes, b: Boxes): tf.Tensor {
  // In b's frame its covariance is diagonal.
  const [cosB, sinB] = [b.angle.cos(), b.angle.sin()];
  const [dx, dy] = [a.cx.sub(b.cx), a.cy.sub(b.cy)];
  const [x, y] = [dx.mul(cosB).add(dy.mul(sinB)), dy.mul(cosB).sub(dx.mul(sinB))];
  const turn = a.angle.sub(b.angle).mul(2);
  const [aw, ah, bw, bh] = [a.w, a.h, b.w, b.h].map((side) => side.square());
  const [mean, half] = [aw.add(ah).mul(0.5), aw.sub(ah).mul(0.5)];
  // The entries of 12·(Σa + Σb).
  const xx = mean.add(half.mul(turn.cos())).add(bw);
  const yy = mean.sub(half.mul(turn.cos())).add(bh);
  const xy = half.mul(turn.sin());
  const determinant = xx.mul(yy).sub(xy.square()).maximum(1e-9);
  const apart = yy.mul(x.square()).add(xx.mul(y.square())).sub(xy.mul(x).mul(y).mul(2)).mul(3).div(determinant);
  return apart.add(determinant.div(a.w.mul(a.h).mul(b.w).mul(b.h).mul(4)).log().mul(0.5));
}

/** 1 − ProbIoU: the Hellinger distance of the two Gaussians, from 0 to 1. */
export const probIouLoss = (a: Boxes, b: Boxes): tf.Tensor =>
  tf.sub(1 + 1e-4, gaussianDistance(a, b).relu().neg().exp()).sqrt();
