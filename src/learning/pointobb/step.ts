/**
 * One training step of PointOBB (Luo et al., CVPR 2024). The first half of the batch is the original views, the second
 * half their partners. The paper's loss is
 *
 *     L = L_original + L_refined + α · (L_resized + L_SSC) + β · (L_rotated/flipped + L_SSA)
 *
 *     Phase  Partner             α  β  Proposals
 *     1      resized             1  0  keep their view's angle
 *     2      rotated or flipped  0  1  keep their view's angle
 *     3      rotated or flipped  0  1  take the predicted angle (dense-to-sparse matching)
 *
 * α is the input `sizing`, so that one compiled step serves every phase. docs/methods.md lists the departures.
 */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import type { Optimiser } from '../../compute/optimiser';
import { CROP_NUMBERS, type PatchPool } from '../../compute/patch-pool';
import { compileStep, type Tensors } from '../../compute/step';
import type { Weights } from '../network/weights';
import { packLosses } from '../optimisation';
import { BOX_NUMBERS, packBoxes, unpackBoxes } from '../tensor-maths';
import { foreground, forward, type Stage } from './forward';
import * as loss from './losses';
import { CHIP, type PointObbNetworks } from './network';
import type { PointObbSettings } from './settings';

export const CLICKS = 12;
export const CHIPS = 2 * CLICKS;
export const NEGATIVES = 24;

export const LOSS_NAMES = ['coarse', 'refined', 'negatives', 'SSC', 'angle', 'anchor'] as const;

export interface PointObbModel {
  networks: PointObbNetworks;
  weights: Weights;
  pool: PatchPool;
  classes: number;
  settings: PointObbSettings;
}

const chipShapes = (classes: number) => ({
  crops: [CHIPS, CROP_NUMBERS],
  labels: [CHIPS, classes + 1],
  zoom: [CHIPS, 1],
  viewAngle: [CHIPS, 1],
  predictedAngle: [CHIPS, 1],
});

const lessonShapes = {
  negatives: [CHIPS, NEGATIVES, BOX_NUMBERS],
  keptNegatives: [CHIPS, NEGATIVES],
  known: [CHIPS, 1, BOX_NUMBERS],
  trust: [CHIPS],
  /** 1 where the refined stage counts: in phase 1 the resized view stops at the coarse one. */
  counted: [CHIPS],
  /** The second view takes an angle θ to sign · θ + turn. */
  sign: [CLICKS],
  turn: [CLICKS],
  /** The paper's α: 1 in phase 1, and 0 after it. */
  sizing: [],
  rates: [2],
};

export type ChipInput = keyof ReturnType<typeof chipShapes>;
export type LessonInput = keyof typeof lessonShapes;

function run({ networks, weights, pool, settings }: PointObbModel, input: Tensors<ChipInput>, mode: 'learn' | 'use') {
  return forward(networks, weights, { ...input, chips: pool.cut(input.crops, CHIP) }, mode, settings.ds);
}

export function trainingStep(model: PointObbModel, optimiser: Optimiser) {
  const { settings } = model;
  return compileStep({ ...chipShapes(model.classes), ...lessonShapes }, (input) =>
    optimiser.minimise(input.rates, () => {
      const { angle, codes, coarse, refined, heads } = run(model, input, 'learn');
      const { labels, counted, keptNegatives, trust, sizing } = input;
      const negatives = heads(unpackBoxes(input.negatives));
      const confidence = detach(coarse.bag).mul(labels).sum(1);
      const known = unpackBoxes(input.known);

      const [angles, classes, instances] = [angle, coarse.classes, coarse.instances].map((both) => tf.split(both, 2));
      const [original, second] = [0, 1].map((view) => ({ classes: classes[view], instances: instances[view] }));

      const losses: Record<(typeof LOSS_NAMES)[number], tf.Tensor> = {
        // L_original and the partner's. Phase 1 adds the two; the later phases average them, as the authors' code does.
        coarse: loss.coarseLoss(coarse.bag, labels).mul(sizing.add(1)),
        // L_refined, in two parts: the bags, and the negatives.
        refined: loss.refinedLoss(refined.bag, foreground(labels), confidence, counted),
        negatives: loss
          .negativeLoss(negatives.refinedClasses.sigmoid(), keptNegatives, confidence, counted)
          .add(loss.backgroundLoss(tf.softmax(negatives.coarseClasses), keptNegatives)),
        // α · L_SSC
        SSC: loss.scaleConsistencyLoss(original, second).mul(sizing.mul(Number(settings.ssc))),
        // β · L_SSA
        angle: loss.angleLoss(angles[0], angles[1], input.sign, input.turn).mul(tf.sub(1, sizing)),
        // Not in the paper.
        anchor: loss
          .anchorLoss(coarse.ownInstances, coarse.proposals, known, trust)
          .add(loss.anchorLoss(refined.ownInstances, refined.proposals, known, trust.mul(counted), refined.valid))
          .add(tf.addN(codes.map((code) => loss.angleAnchorLoss(code, known, trust))))
          .mul(settings.anchor),
      };
      return {
        ...packLosses(LOSS_NAMES.map((name) => losses[name])),
        angle,
        coarse: firstBag(coarse),
        refined: firstBag(refined),
        merged: packBoxes(refined.merged),
      };
    }),
  );
}

/** For the live view: [N, 6], each proposal's box and score. */
const firstBag = ({ proposals, scores }: Stage) =>
  tf.concat([packBoxes(proposals), scores.expandDims(2)], 2).slice(0, 1);

export function answeringStep(model: PointObbModel) {
  return compileStep(chipShapes(model.classes), (input) => ({
    merged: packBoxes(run(model, input, 'use').refined.merged),
  }));
}
