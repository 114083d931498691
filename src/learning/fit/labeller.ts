/**
 * Fit learns what a good box looks like in this imagery, from the guesses and from whatever the user drew. The
 * guesses' mistakes are unlike each other while their successes are alike, so a small network learns only the successes.
 */
import { ANSWER_SLOTS } from '../labelling/chips';
import { fitToHull } from '../labelling/hull';
import type { Labeller, LabellerSetup } from '../labelling/labeller';
import { type Lesson, lessonDrawer, loadLessons, trustIn } from '../labelling/lessons';
import { initialValues, Weights } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import { makeBatch } from './batch';
import { predict } from './predict';
import type { FitSettings } from './settings';
import { answeringStep, fitNetworks, flopPerStep, LOSS_NAMES, trainingStep } from './step';
import { verdict } from './verdict';

/** From this share of the run on, every few steps, some lessons' boxes are revised by the network's own answer. */
const RELABEL_FROM = 0.1;
const RELABEL_EVERY = 10;

export async function fit(setup: LabellerSetup, settings: FitSettings): Promise<Labeller> {
  const { classNames, random, own } = setup;
  const { pool, lessons } = await loadLessons(setup, { marksNeighbours: true });

  const networks = fitNetworks(classNames.length);
  const all = [networks.trunk, networks.coarse, networks.fine];
  const weights = own(new Weights(all, initialValues(all, random)));
  const optimiser = own(weights.newOptimiser());
  const model = { networks, weights, pool, classes: classNames.length };
  const [training, answering] = [own(trainingStep(model, optimiser)), own(answeringStep(model))];
  await Promise.all([lessons.length && training.prepare(), answering.prepare()]);

  const drawByTrust = () => lessonDrawer(lessons, ({ trust }) => trust, random);
  let draw = drawByTrust();
  let waiting: Lesson[] = [];
  async function relabelSome() {
    if (!waiting.length) waiting = random.shuffle(lessons.filter(({ settled }) => !settled));
    const some = waiting.splice(0, ANSWER_SLOTS);
    if (!some.length) return;
    const predictions = await predict(
      answering,
      some.map(({ chip }) => chip),
      classNames,
    );
    some.forEach((lesson, i) => {
      const { seed, object } = lesson.chip.subject;
      const revised = verdict(seed, predictions[i]);
      lesson.box = object.upright ? fitToHull(revised.box, object.upright) : revised.box;
      lesson.trust = trustIn(revised);
    });
    draw = drawByTrust();
  }

  return {
    networks: all,
    weights,
    state: stateOf(weights, optimiser),
    // Relabelling makes three forward passes, which cost what a step does.
    flopPerStep: optimiser.flop + flopPerStep(model) * (1 + 1 / RELABEL_EVERY),
    learningRate: settings.rate,
    weightDecay: 0.05,

    async queue({ step, share, rates }) {
      if (settings.relabel && share >= RELABEL_FROM && step % RELABEL_EVERY === 0) await relabelSome();
      const batch = makeBatch(draw, classNames, random);
      const report = training.run({ ...batch, rates }, ['losses']).then(({ losses }) => ({
        activity: 'Learning what a good box looks like',
        losses: unpackLosses(LOSS_NAMES, losses),
      }));
      return { report };
    },

    async answer(asked) {
      const predictions = await predict(answering, await pool.loadAsked(asked), classNames);
      return asked.map(({ seed }, i) => verdict(seed, predictions[i]));
    },
  };
}
