/** L_sup, which is Rotated FCOS's loss and the IoU branch's, and L_all. Every tensor has one entry or row per cell. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import type { Tensors } from '../../compute/step';
import { choose, crossEntropy, probIouLoss, smoothL1, unpackBoxes, weightedMean } from '../tensor-maths';
import type { CellOutputs } from './cells';
import type { Targets } from './targets';

export const SUPERVISED_NAMES = ['class', 'box', 'centerness', 'IoU'];

/** Focal loss with α = 0.25 and γ = 2 (Lin et al., 2017). */
export function focalLoss(logits: tf.Tensor, labels: tf.Tensor): tf.Tensor {
  const alpha = labels.mul(-0.5).add(0.75);
  return logits.sigmoid().sub(labels).square().mul(alpha).mul(crossEntropy(logits, labels));
}

/** FCOS has 1, but it has a tower for classes alone. In a shared one, the box losses would crowd them out. */
const CLASS_WEIGHT = 4;

/** The code's centre, sides, doubled angle and quadrupled angle. ProbIoU already sees the centre. */
const CODE_WEIGHTS = [0.1, 0.1, 0.5, 0.5, 0.5, 0.5, 0.1, 0.1];

export function supervisedLosses(cells: CellOutputs, targets: Tensors<Exclude<keyof Targets, 'advised'>>): tf.Tensor[] {
  const { labels, judged, centerness, positive, inside, empty } = targets;
  const isPositive = positive.sign();
  const classes = focalLoss(cells.classes, labels).mul(judged).sum().div(isPositive.sum().maximum(1));

  // The paper differentiates the exact IoU. A Gaussian loss does as well, and the code's own loss speeds the start.
  const mismatch = probIouLoss(cells.boxes, unpackBoxes(targets.boxes));
  const coded = smoothL1(cells.code.sub(targets.codes), 0.1).mul(CODE_WEIGHTS).sum(1);
  const boxes = weightedMean(mismatch.add(coded), positive.mul(centerness));

  // Cells in boxes and on empty ground are averaged apart, or the many empty ones would drown the others.
  const estimate = crossEntropy(cells.iou, choose(inside, tf.sub(1, detach(mismatch)), tf.scalar(0)));
  const iou = weightedMean(estimate, inside).add(weightedMean(estimate, empty)).mul(0.5);

  return [classes.mul(CLASS_WEIGHT), boxes, weightedMean(crossEntropy(cells.centerness, centerness), isPositive), iou];
}

/** About one object's worth, so that a step with nothing in it does not magnify its noise. */
const LEAST_MASS = 4;

/**
 * Draws every unlabelled cell to the teacher's probabilities. The squared error is least at their mean over poses. A
 * focal loss is not: it would sink objects and lift false alarms, a little more with every generation.
 */
export function agreementLoss({ classes }: CellOutputs, { labels, advised }: Tensors<'labels' | 'advised'>): tf.Tensor {
  const mass = labels.square().mul(advised.sign()).sum().maximum(LEAST_MASS);
  return classes.sigmoid().sub(labels).square().mul(advised).sum().div(mass);
}
