/** GAW, geometry-aware adaptive weighting: the loss between student and teacher at each sampled cell. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { type Boxes, crossEntropy, facing, smoothL1, weightedMean, wrap } from '../tensor-maths';
import type { CellOutputs } from './cells';
import type { DetectorSettings } from './settings';

/** The paper bounds neither, and one thin or stray box would swamp the step. */
const MOST_ASPECT = 10;
const MOST_WEIGHT = 10;

type GawSettings = Pick<DetectorSettings, 'gaw' | 'aspect' | 'psi'>;

/** ω, with no gradient: the student would gain by predicting squares. */
export function gawWeights(student: Boxes, teacher: Boxes, { gaw, aspect, psi }: GawSettings): tf.Tensor {
  if (!gaw) return tf.ones(student.angle.shape);
  const gap = wrap(student.angle.sub(teacher.angle))
    .abs()
    .mul(psi / Math.PI);
  if (!aspect) return detach(gap.minimum(1).add(1));
  const aspectOf = ({ w, h }: Boxes) => w.maximum(h).div(w.minimum(h)).minimum(MOST_ASPECT);
  return detach(
    gap
      .mul(aspectOf(student).add(aspectOf(teacher)))
      .mul(0.5)
      .add(1)
      .minimum(MOST_WEIGHT),
  );
}

/** FCOS's regression outputs: the distances from the cell to the left, upper, right and lower side, and the angle. */
function distances({ cx, cy, w, h, angle }: Boxes): tf.Tensor {
  const [cos, sin] = [angle.cos(), angle.sin()];
  const [x, y] = [cx.mul(cos).add(cy.mul(sin)), cy.mul(cos).sub(cx.mul(sin))];
  const [halfW, halfH] = [w.mul(0.5), h.mul(0.5)];
  return tf.stack([halfW.sub(x), halfH.sub(y), halfW.add(x), halfH.add(y), angle], 1);
}

/** The paper's cross-entropy less the teacher's own entropy: the same gradient, and 0 when the two agree. */
function divergence(studentLogits: tf.Tensor, teacherLogits: tf.Tensor): tf.Tensor {
  const target = teacherLogits.sigmoid();
  return crossEntropy(studentLogits, target).sub(crossEntropy(teacherLogits, target));
}

/**
 * The mean of ω·ℓ over the cells marked in `sampled`. A cell's shape counts by `objectness`, which is 1 in the paper.
 * Without `sides`, only its centre and angle count: a teacher's errors of size grow with every generation.
 */
export function gawLoss(
  student: CellOutputs,
  teacher: CellOutputs,
  weights: tf.Tensor,
  objectness: tf.Tensor,
  sampled: tf.Tensor,
  { sides }: Pick<DetectorSettings, 'sides'>,
): tf.Tensor {
  // Described as the student's box is, so that the loss does not pull the long way round.
  const aim = facing(teacher.boxes, student.boxes.angle);
  const same = sides ? {} : { w: aim.w, h: aim.h };
  const apart = distances({ ...student.boxes, ...same }).sub(distances(aim));
  const shape = smoothL1(apart, 1)
    .mean(1)
    .mul(teacher.centerness.sigmoid())
    .add(divergence(student.centerness, teacher.centerness));
  const perCell = divergence(student.classes, teacher.classes).mean(1).add(shape.mul(objectness));
  return weightedMean(perCell.mul(weights), sampled);
}
