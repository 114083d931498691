/** Fit's network and its two steps. One trunk reads both kinds of window, and each kind has its own head. */
import * as tf from '@tensorflow/tfjs';
import type { Optimiser } from '../../compute/optimiser';
import { CROP_NUMBERS, type PatchPool } from '../../compute/patch-pool';
import { compileStep, type Tensors } from '../../compute/step';
import { CODE_NUMBERS } from '../box-code';
import { conv, dense, type Network, output, trainingFlop } from '../network/description';
import { SMALL_TRUNK } from '../network/trunk';
import type { Mode, Weights } from '../network/weights';
import { packLosses } from '../optimisation';
import { smoothL1 } from '../tensor-maths';
import { CORRECTION_NUMBERS, WINDOW } from './windows';

/** A training batch is this many coarse windows and then as many fine ones. */
export const HALF_BATCH = 32;
export const BATCH = 2 * HALF_BATCH;

export const LOSS_NAMES = ['coarse', 'fine'];

const FEATURES = 3 * 3 * 96;

/** Besides the trunk's features, a head is told the class and the window's two hints. */
const factsWidth = (classes: number): number => classes + 2;

export function fitNetworks(classes: number): Record<'trunk' | 'coarse' | 'fine', Network> {
  const head = (name: string, outputs: number) => ({
    inputChannels: FEATURES + factsWidth(classes),
    layers: [dense(`${name}Hidden`, 192), output(name, outputs)],
  });
  const layers = [...SMALL_TRUNK, conv('features', 96, { stride: 2 })];
  return {
    trunk: { inputChannels: 4, layers },
    coarse: head('coarse', CODE_NUMBERS),
    fine: head('fine', CORRECTION_NUMBERS),
  };
}

export interface FitModel {
  networks: ReturnType<typeof fitNetworks>;
  weights: Weights;
  pool: PatchPool;
  classes: number;
}

export const flopPerStep = ({ networks }: FitModel): number =>
  BATCH * (WINDOW ** 2 * trainingFlop(networks.trunk) + trainingFlop(networks.coarse));

const windowShapes = (classes: number) => ({ crops: [BATCH, CROP_NUMBERS], facts: [BATCH, factsWidth(classes)] });

function featuresOf({ networks, weights, pool }: FitModel, { crops, facts }: Tensors<'crops' | 'facts'>, mode: Mode) {
  const { features } = weights.run(networks.trunk, pool.cut(crops, WINDOW), mode, { pixels: true });
  return tf.concat([features.reshape([BATCH, FEATURES]), facts], 1);
}

/** Grows only as the logarithm of a window's error, so that a wrong guess teaches little. */
const forgivingLoss = (errors: tf.Tensor): tf.Tensor => smoothL1(errors, 0.05).sum(1).mul(2).log1p().mean();

/** The quadrupled angle counts less: it is noise for a round object, and adds nothing for a long one. */
const CODE_WEIGHTS = [1, 1, 1, 1, 0.5, 0.5, 0.2, 0.2];

export function trainingStep(model: FitModel, optimiser: Optimiser) {
  const { networks, weights } = model;
  const targets = { codes: [HALF_BATCH, CODE_NUMBERS], corrections: [HALF_BATCH, CORRECTION_NUMBERS] };
  return compileStep({ ...windowShapes(model.classes), ...targets, rates: [2] }, (input) =>
    optimiser.minimise(input.rates, () => {
      const [ofCoarse, ofFine] = tf.split(featuresOf(model, input, 'learn'), 2);
      const { coarse } = weights.run(networks.coarse, ofCoarse, 'learn');
      const { fine } = weights.run(networks.fine, ofFine, 'learn');
      return packLosses([
        forgivingLoss(coarse.sub(input.codes).mul(CODE_WEIGHTS)),
        forgivingLoss(fine.sub(input.corrections)),
      ]);
    }),
  );
}

/** Both heads on every window; the caller reads the one that suits. */
export function answeringStep(model: FitModel) {
  const { networks, weights } = model;
  return compileStep(windowShapes(model.classes), (input) => {
    const features = featuresOf(model, input, 'use');
    return {
      coarse: weights.run(networks.coarse, features, 'use').coarse,
      fine: weights.run(networks.fine, features, 'use').fine,
    };
  });
}
