/**
 * The losses of PointOBB (Luo et al., CVPR 2024), with the weights of its authors' code.
 * B bags of N proposals and K classes. `counted` [B] is 1 for the bags that take part.
 */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { angleOf, type Boxes, gaussianDistance, smoothL1, weightedMean, wrap } from '../tensor-maths';
import { SCALES } from './bags';

const TINY = 1e-6;

/** The two streams of multiple-instance learning, each [B, N, K], and the bag's score [B, K]. */
export interface Streams {
  classes: tf.Tensor;
  instances: tf.Tensor;
  bag: tf.Tensor;
}

/** `classes` are probabilities. The instance logits go through a softmax over the proposals that are `valid` [B, N]. */
export function dualStream(classes: tf.Tensor, instanceLogits: tf.Tensor, valid?: tf.Tensor): Streams {
  const logits = valid ? instanceLogits.add(valid.sub(1).mul(50).expandDims(2)) : instanceLogits;
  const raised = logits.sub(detach(logits).max(1, true)).exp();
  const instances = raised.div(raised.sum(1, true));
  return { classes, instances, bag: classes.mul(instances).sum(1) };
}

const binaryCrossEntropy = (p: tf.Tensor, y: tf.Tensor) =>
  y
    .mul(p.add(TINY).log())
    .add(
      tf.sub(1, y).mul(
        tf
          .sub(1 + TINY, p)
          .maximum(TINY)
          .log(),
      ),
    )
    .neg();

const focal = (p: tf.Tensor, y: tf.Tensor) => p.sub(y).square().mul(binaryCrossEntropy(p, y));

/** `bag` and `labels` are [B, K + 1], where the last class is background. */
export const coarseLoss = (bag: tf.Tensor, labels: tf.Tensor): tf.Tensor =>
  binaryCrossEntropy(bag, labels).sum(1).mean().mul(0.25);

/** Each bag weighs as much as the coarse stage's `confidence` [B] in it. */
export const refinedLoss = (bag: tf.Tensor, labels: tf.Tensor, confidence: tf.Tensor, counted: tf.Tensor): tf.Tensor =>
  weightedMean(focal(bag, labels).sum(1).mul(confidence), counted).mul(0.25);

/** The refined class stream [B, J, K] of the negatives marked in `kept` [B, J]. Divided by bags, not by negatives. */
export function negativeLoss(
  classes: tf.Tensor,
  kept: tf.Tensor,
  confidence: tf.Tensor,
  counted: tf.Tensor,
): tf.Tensor {
  const perBag = focal(classes, tf.scalar(0)).sum(2).mul(kept).sum(1);
  return weightedMean(perBag, counted).mul(weightedMean(confidence, counted)).mul(0.75);
}

/**
 * Not in the paper. With one class, a constant output minimises the coarse loss and teaches no size, so the negatives
 * also go through the coarse class stream [B, J, K + 1], as background.
 */
export function backgroundLoss(classes: tf.Tensor, kept: tf.Tensor): tf.Tensor {
  const count = classes.shape[2] as number;
  const background = tf.tensor1d(Array.from({ length: count }, (_, k) => Number(k === count - 1)));
  return weightedMean(binaryCrossEntropy(classes, background).sum(2), kept).mul(0.25);
}

/** L_SSC, scale-sensitive consistency: within each scale, the scores [M, 70, K + 1] point the same way in both views. */
export function scaleConsistencyLoss(original: Omit<Streams, 'bag'>, resized: Omit<Streams, 'bag'>): tf.Tensor {
  const disagreement = (a: tf.Tensor, b: tf.Tensor) => {
    const [x, y] = [a, b].map((scores) => scores.reshape([scores.shape[0], SCALES.length, -1]));
    const lengths = x
      .square()
      .sum(2)
      .mul(y.square().sum(2))
      .add(TINY ** 2)
      .sqrt();
    return smoothL1(tf.sub(1, x.mul(y).sum(2).div(lengths)), 1);
  };
  return disagreement(original.instances, resized.instances)
    .mul(2)
    .add(disagreement(original.classes, resized.classes))
    .mean();
}

const PHASES = [0, 1, 2].map((k) => (2 * Math.PI * k) / 3);

/** The angle [...] of a phase-shifting code [..., 3], whose entries are cos(2θ + 2πk/3). */
export const decodeAngle = (code: tf.Tensor): tf.Tensor =>
  angleOf(code.mul(PHASES.map(Math.sin)).sum(-1), code.mul(PHASES.map(Math.cos)).sum(-1)).mul(-0.5);

/** L_SSA, the self-supervised angle loss. The second view takes an angle θ to sign · θ + turn. All are [M]. */
export const angleLoss = (original: tf.Tensor, second: tf.Tensor, sign: tf.Tensor, turn: tf.Tensor): tf.Tensor =>
  smoothL1(wrap(second.sub(original.mul(sign)).sub(turn)), 0.1)
    .mean()
    .mul(0.5);

/** The Bhattacharyya distance over which a proposal's share of the anchor's target falls by a factor e. */
const ANCHOR_WIDTH = 0.03;

/**
 * Not in the paper, whose ImageNet features already respond to whole objects. Features learnt from nothing do not, so
 * the instance stream of the bag's own class [B, N] is drawn to the proposals that are most like a known box [B, 1].
 */
export function anchorLoss(
  instances: tf.Tensor,
  bag: Boxes,
  known: Boxes,
  trust: tf.Tensor,
  valid?: tf.Tensor,
): tf.Tensor {
  const likeness = detach(gaussianDistance(bag, known)).div(-ANCHOR_WIDTH);
  const target = tf.softmax(valid ? likeness.add(valid.sub(1).mul(1e3)) : likeness);
  return target.mul(instances.add(TINY).log()).sum(1).mul(trust).mean().neg();
}

/** The anchor for angles: codes [B, 3] are drawn to those of the known boxes [B, 1], as far as those have a long side. */
export function angleAnchorLoss(codes: tf.Tensor, known: Boxes, trust: tf.Tensor): tf.Tensor {
  const elongation = known.w.div(known.h).log().mul(2).tanh();
  const target = known.angle.mul(2).add(PHASES).cos().mul(elongation);
  return codes.sub(target).square().sum(1).mul(trust).mean().mul(4);
}
