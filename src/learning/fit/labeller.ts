/**
 * Fit learns what a good box looks like in this imagery, from the guesses and from whatever the user drew. The
 * guesses' mistakes are unlike each other while their successes are alike, so a small network learns only the successes.
 */
import { range } from 'd3-array';
import { type Box, lengthOf } from '../../geometry/box';
import { ANSWER_SLOTS, type Chip, ChipPool, disguised, LESSON_SLOTS } from '../labelling/chips';
import { fitToHull } from '../labelling/hull';
import type { Labeller, LabellerSetup } from '../labelling/labeller';
import { chooseLessons, lessonDrawer, trustIn } from '../labelling/lessons';
import { initialValues, Weights } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import { lookInputs, strayCoarseWindow, strayFineWindow } from './looks';
import { predict } from './predict';
import type { FitSettings } from './settings';
import { answeringStep, fitNetworks, flopPerStep, HALF_BATCH, LOSS_NAMES, trainingStep } from './steps';
import { verdict } from './verdict';

interface Lesson {
  chip: Chip;
  className: string;
  settled: boolean;
  box: Box;
  trust: number;
}

/** From this share of the run on, every few steps, some lessons' boxes are revised by the network's own answer. */
const RELABEL_FROM = 0.1;
const RELABEL_EVERY = 10;

export async function fit(
  { imagery, classNames, subjects, random }: LabellerSetup,
  settings: FitSettings,
): Promise<Labeller> {
  const chosen = chooseLessons(subjects, LESSON_SLOTS, ({ seed }) => trustIn(seed), random);
  const pool = new ChipPool(imagery, chosen.length, true);
  const lessons: Lesson[] = [];
  for (const subject of chosen) {
    const { className, seed } = subject;
    const chip = await pool.load(ANSWER_SLOTS + lessons.length, subject, lengthOf(seed.box));
    lessons.push({ chip, className, settled: seed.doubt === 0, box: seed.box, trust: trustIn(seed) });
  }

  const networks = fitNetworks(classNames.length);
  const all = [networks.trunk, networks.coarse, networks.fine];
  const weights = new Weights(all, initialValues(all, random));
  const optimiser = weights.newOptimiser();
  const model = { networks, weights, pool, classes: classNames.length };
  const [training, answering] = [trainingStep(model, optimiser), answeringStep(model)];
  await Promise.all([lessons.length && training.prepare(), answering.prepare()]);

  let draw = lessonDrawer(lessons, random);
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
    draw = lessonDrawer(lessons, random);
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
      const [coarse, fine] = [strayCoarseWindow, strayFineWindow].map((windowOn) =>
        range(HALF_BATCH).map(() => {
          const { chip, box } = draw();
          const window = windowOn(box, random);
          return { chip, window, colours: disguised(chip, random), target: window.encode(box) };
        }),
      );
      const [codes, corrections] = [coarse, fine].map((looks) =>
        Float32Array.from(looks.flatMap(({ target }) => target)),
      );
      const outputs = training.run({ ...lookInputs([...coarse, ...fine], classNames), codes, corrections, rates }, [
        'losses',
      ]);
      return {
        report: outputs.then(({ losses }) => ({
          activity: 'Learning what a good box looks like',
          losses: unpackLosses(LOSS_NAMES, losses),
        })),
      };
    },

    async answer(asked) {
      const chips = await Promise.all(
        asked.map((subject, slot) => pool.load(slot, subject, lengthOf(subject.seed.box))),
      );
      const predictions = await predict(answering, chips, classNames);
      return asked.map(({ seed }, i) => verdict(seed, predictions[i]));
    },

    dispose() {
      for (const held of [training, answering, optimiser, weights, pool]) held.dispose();
    },
  };
}
