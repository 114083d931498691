/** One training step of PointOBB. The first half of the batch is the original views, the second half their partners. */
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

export const LOSS_NAMES = ['coarse', 'refined', 'negatives', 'SSC', 'angle', 'anchor'];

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
  /** 1 in phase 1, and 0 after it. */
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

      const losses = packLosses([
        // Phase 1 adds the two views' coarse losses; the later phases average them.
        loss.coarseLoss(coarse.bag, labels).mul(sizing.add(1)),
        loss.refinedLoss(refined.bag, foreground(labels), confidence, counted),
        loss
          .negativeLoss(negatives.refinedClasses.sigmoid(), keptNegatives, confidence, counted)
          .add(loss.backgroundLoss(tf.softmax(negatives.coarseClasses), keptNegatives)),
        loss.scaleConsistencyLoss(original, second).mul(sizing.mul(Number(settings.ssc))),
        loss.angleLoss(angles[0], angles[1], input.sign, input.turn).mul(tf.sub(1, sizing)),
        loss
          .anchorLoss(coarse.ownInstances, coarse.proposals, known, trust)
          .add(loss.anchorLoss(refined.ownInstances, refined.proposals, known, trust.mul(counted), refined.valid))
          .add(tf.addN(codes.map((code) => loss.angleAnchorLoss(code, known, trust))))
          .mul(settings.anchor),
      ]);
      return {
        ...losses,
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
