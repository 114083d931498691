/** The steps of SOOD++ (Liang et al., 2024): L = L_sup(labelled) + λ·[L_GAW + L_NGC + L_all](unlabelled). L_all is ours. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { pickRows } from '../../compute/ops/pick';
import { type Optimiser, follow } from '../../compute/optimiser';
import { CROP_NUMBERS, type PatchPool } from '../../compute/patch-pool';
import { compileStep, type Tensors } from '../../compute/step';
import type { Network } from '../network/description';
import type { Weights } from '../network/weights';
import { packLosses } from '../optimisation';
import { above } from '../tensor-maths';
import { cellRows, splitCells } from './cells';
import { gawLoss, gawWeights } from './gaw';
import { CLASSES, CROP } from './network';
import { ngcLoss } from './ngc';
import type { DetectorSettings } from './settings';
import { MOST_CELLS } from './sids';
import { SITES_PER_VISIT } from './sites';
import { agreementLoss, supervisedLosses } from './supervised-loss';
import { targetShapes } from './targets';

/** In every step. With a teacher, some of them are unlabelled. */
export const CROPS = 14;

/** The unlabelled crops lie side by side as one picture, so that NGC has enough cells to work on. */
export const MOSAIC = { columns: 4, rows: 2 };
export const UNLABELLED_CROPS = MOSAIC.columns * MOSAIC.rows;

export interface DetectorPair {
  network: Network;
  student: Weights;
  teacher: Weights;
  optimiser: Optimiser;
  pool: PatchPool;
  classes: number;
  settings: DetectorSettings;
}

/** `pull` is how far the teacher moves towards the student: one minus the EMA's decay. */
const updateShapes = { rates: [2], pull: [] };

function update<Out extends { total: tf.Tensor }>(
  pair: DetectorPair,
  input: Tensors<'rates' | 'pull'>,
  objective: () => Out,
): Out {
  const outputs = pair.optimiser.minimise(input.rates, objective);
  follow([...pair.teacher.variables.values()], [...pair.student.variables.values()], input.pull);
  return outputs;
}

export function burnInStep(pair: DetectorPair) {
  const { network, student, pool, classes } = pair;
  const shapes = { crops: [CROPS, CROP_NUMBERS], ...targetShapes(CROPS, classes), ...updateShapes };
  return compileStep(shapes, (input) =>
    update(pair, input, () => {
      const rows = cellRows(network, student, pool.cut(input.crops, CROP), 'learn');
      return packLosses(supervisedLosses(splitCells(rows), input));
    }),
  );
}

/** The teacher on the weak views. */
export function teacherStep({ network, teacher, pool }: DetectorPair) {
  return compileStep({ crops: [SITES_PER_VISIT, CROP_NUMBERS] }, (input) => ({
    rows: cellRows(network, teacher, pool.cut(input.crops, pool.side), 'use'),
  }));
}

export function semiSupervisedStep(pair: DetectorPair) {
  const { network, student, pool, classes, settings } = pair;
  const shapes = {
    /** The strong views, then the labelled crops. */
    crops: [CROPS, CROP_NUMBERS],
    ...targetShapes(CROPS, classes),
    /** The cells that SIDS chose, padded: their indices, 1 for a real one, their places, and the teacher's outputs. */
    cells: [MOST_CELLS],
    sampled: [MOST_CELLS],
    positions: [MOST_CELLS, 2],
    teacherRows: [MOST_CELLS, CLASSES + classes],
    noise: [2, MOST_CELLS],
    lambda: [],
    /** 1 when NGC runs. */
    transported: [],
    ...updateShapes,
  };
  return compileStep(shapes, (input) =>
    update(pair, input, () => {
      const rows = cellRows(network, student, pool.cut(input.crops, CROP), 'learn');
      const cells = splitCells(rows);
      const [ofStudent, ofTeacher] = [pickRows(rows, input.cells), input.teacherRows].map(splitCells);

      // Most hard cells are background, where neither network has been taught a box, and a gap in angle means nothing.
      const objectness = settings.objectness ? ofTeacher.classes.max(1).sigmoid() : tf.ones([MOST_CELLS]);
      const weights = gawWeights(ofStudent.boxes, ofTeacher.boxes, settings).sub(1).mul(objectness).add(1);
      const gaw = gawLoss(ofStudent, ofTeacher, weights, objectness, input.sampled, settings);

      const isBest = tf.sub(1, above(ofTeacher.classes.max(1, true), ofTeacher.classes));
      const [teacherScores, studentScores] = [ofTeacher, ofStudent].map(({ classes }) =>
        classes.sigmoid().mul(isBest).sum(1).div(isBest.sum(1)),
      );
      const { surrogate, value, cost, plans } = ngcLoss({ ...input, teacherScores, studentScores }, settings);
      const ngc = surrogate.add(detach(value.sub(surrogate))).mul(input.transported);

      return {
        ...packLosses([
          ...supervisedLosses(cells, input),
          gaw.mul(input.lambda),
          ngc.mul(input.lambda),
          agreementLoss(cells, input),
        ]),
        perCell: tf.stack([weights, teacherScores, studentScores], 1),
        cost,
        plans,
      };
    }),
  );
}
