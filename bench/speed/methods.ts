/** Whole steps of Pinbox's own methods on the sample, batch-making included, and detection. */
import { adamRates } from '../../src/compute/optimiser';
import { CROP_NUMBERS, PatchPool } from '../../src/compute/patch-pool';
import { compileStep } from '../../src/compute/step';
import { subjectsOf } from '../../src/learning/labelling/subjects';
import { LABELLERS } from '../../src/learning/labelling/table';
import type { Learner } from '../../src/learning/loop';
import { forwardFlop } from '../../src/learning/network/description';
import { initialValues, Weights } from '../../src/learning/network/weights';
import { Random } from '../../src/learning/random';
import { readSettings } from '../../src/learning/settings';
import { cellRows } from '../../src/learning/soodpp/cells';
import { detectorLearner } from '../../src/learning/soodpp/learner';
import { detectorNetwork } from '../../src/learning/soodpp/network';
import { DETECTOR_SETTINGS } from '../../src/learning/soodpp/settings';
import { trainingSet } from '../../src/learning/soodpp/training-set';
import type { Work } from './measure';
import { sampleProject } from './sample';

/** `flop` is the arithmetic of a round. */
export type Job = Work & { flop: number };

const { project, imagery } = sampleProject();

/** Late in a run, where every loss is at work, and with the live view open on every step. */
function stepsOf(learner: Learner): Job {
  const watch = { teacher: true, objectId: project.all('object')[0].id };
  let step = 1000;
  return {
    flop: learner.flopPerStep,
    async round() {
      const rates = adamRates(step, 1e-4, learner.weightDecay);
      const { report } = await learner.queue({ step: step++, share: 0.9, length: 1200, rates, watch, shown: true });
      return Object.values((await report).losses);
    },
    dispose: () => learner.dispose(),
  };
}

const labeller = (method: keyof typeof LABELLERS) => async () => {
  const subjects = subjectsOf(project, project.all('object'), new Map());
  const classNames = project.classes().map(({ name }) => name);
  return stepsOf(await LABELLERS[method]({}).create({ imagery, classNames, subjects, random: new Random(1) }));
};

async function detector(): Promise<Job> {
  const settings = readSettings(DETECTOR_SETTINGS['sood++'], {});
  return stepsOf(await detectorLearner({ imagery, set: trainingSet(project), settings, random: new Random(1) }));
}

const TILE = 512;

/** Four tiles, which is 1.05 megapixels: from their pixels to the network's outputs. */
async function detection(): Promise<Job> {
  const network = detectorNetwork(2);
  const weights = new Weights([network], initialValues([network], new Random(1)));
  const pool = new PatchPool(1, TILE);
  const step = compileStep({ crops: [1, CROP_NUMBERS] }, ({ crops }) => ({
    rows: cellRows(network, weights, pool.cut(crops, TILE), 'use'),
  }));
  const crops = Float32Array.of(0, ...[1, 0, 0, 1, 0, 0], ...[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0], 0);
  const size = { width: TILE, height: TILE };
  const tiles = await Promise.all(project.images().map((image) => imagery.read(image, { x: 0, y: 0, ...size }, size)));
  await step.prepare();
  return {
    flop: tiles.length * TILE ** 2 * forwardFlop(network),
    async round() {
      const outputs = tiles.map(({ data }) => (pool.write(0, data), step.run({ crops }, ['rows'])));
      return (await Promise.all(outputs))[0].rows;
    },
    dispose: () => [step, pool, weights].forEach((held) => held.dispose()),
  };
}

export const JOBS = { fit: labeller('fit'), pointobb: labeller('pointobb'), 'sood++': detector, detection };
