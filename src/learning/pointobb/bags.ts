/** The proposals of PointOBB, in chip pixels, and how the best of a bag become one box. B is the number of chips. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { above, type Boxes, facing } from '../tensor-maths';
import { CENTRE, CHIP } from './network';

/** The paper's ladder is in hundredths of the image. This one spans what a chip's object can be: 6 to 44 px. */
export const SCALES = Array.from({ length: 10 }, (_, i) => 6 * 1.25 ** i);
const RATIOS = [1 / 3, 1 / 2, 2 / 3, 1, 3 / 2, 2, 3];

/** Scale first, ratio second, and trimmed to the chip as the paper trims to the image. */
export const COARSE_SIZES = SCALES.flatMap((scale) =>
  RATIOS.map((ratio) => ({ w: Math.min(scale * ratio, CHIP - 8), h: Math.min(scale / ratio, CHIP - 8) })),
);

const STRETCHES = [1, 1.2, 1.3, 0.8, 0.7];
const SHIFTS = [
  [0, 0],
  [0.1, 0],
  [-0.1, 0],
  [0, 0.1],
  [0, -0.1],
];
const REFINEMENTS = STRETCHES.flatMap((w) => STRETCHES.flatMap((h) => SHIFTS.map(([x, y]) => ({ w, h, x, y }))));

export const COARSE = COARSE_SIZES.length;
export const REFINED = REFINEMENTS.length;
const MERGED = 7;

/** Proposals whose sides' geometric mean is above this, in chip pixels, are read from the coarser level. */
const LEVEL_CUT = 24;

export const levelOf = ({ w, h }: Pick<Boxes, 'w' | 'h'>): tf.Tensor => above(w.mul(h), LEVEL_CUT ** 2);

/** [B, 70], centred on the click. `zoom` is [B, 1]; `angleFor` gives the proposals' angles from their levels. */
export function coarseBag(zoom: tf.Tensor, angleFor: (level: tf.Tensor) => tf.Tensor): Boxes {
  const w = zoom.mul(COARSE_SIZES.map((size) => size.w));
  const h = zoom.mul(COARSE_SIZES.map((size) => size.h));
  const centre = tf.fill(w.shape, CENTRE);
  return { cx: centre, cy: centre, w, h, angle: angleFor(levelOf({ w, h })) };
}

/** [B, 125] round one box [B, 1] per chip. */
export function refinedBag(around: Boxes): Boxes {
  const w = around.w.mul(REFINEMENTS.map((change) => change.w));
  const h = around.h.mul(REFINEMENTS.map((change) => change.h));
  const x = w.mul(REFINEMENTS.map((change) => change.x));
  const y = h.mul(REFINEMENTS.map((change) => change.y));
  // The reference shifts along the image's axes. Along the box's own, a thin box that is turned stays on its object.
  const [cos, sin] = [around.angle.cos(), around.angle.sin()];
  const cx = around.cx.add(x.mul(cos)).sub(y.mul(sin));
  const cy = around.cy.add(x.mul(sin)).add(y.mul(cos));
  return { cx, cy, w, h, angle: around.angle.add(tf.zeros(w.shape)) };
}

/** 1 for the proposals that have more than 0.8 of their upright hull inside the chip. */
export function validity({ cx, cy, w, h, angle }: Boxes): tf.Tensor {
  const [cos, sin] = [angle.cos().abs(), angle.sin().abs()];
  const inside = (centre: tf.Tensor, extent: tf.Tensor) => {
    const half = extent.mul(0.5);
    return centre.add(half).minimum(CHIP).sub(centre.sub(half).relu()).div(extent);
  };
  return above(inside(cx, w.mul(cos).add(h.mul(sin))).mul(inside(cy, w.mul(sin).add(h.mul(cos)))), 0.8);
}

/** The mean of each bag's seven best proposals, weighted by their scores [B, N]. Gives [B, 1], with no gradient. */
export function mergeBest(bag: Boxes, scores: tf.Tensor): Boxes {
  const score = detach(scores);
  const rank = above(score.expandDims(1), score.expandDims(2)).sum(2);
  const meanOf = (weights: tf.Tensor) => (values: tf.Tensor) =>
    values.mul(weights).sum(1, true).div(weights.sum(1, true));
  const mean = meanOf(above(tf.sub(MERGED, rank), 0.5).mul(score.add(1e-12)));

  // Angles are averaged as turns away from the best proposal's. One that is over 45° away first swaps its sides.
  const reference = meanOf(above(tf.sub(1, rank), 0.5))(bag.angle);
  const { cx, cy, w, h, angle } = facing(bag, reference);
  return { cx: mean(cx), cy: mean(cy), w: mean(w), h: mean(h), angle: mean(angle) };
}
