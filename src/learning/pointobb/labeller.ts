/** PointOBB as a labeller: it scores a bag of candidate boxes round each click, and averages the best. */
import type { Guess } from '../../guess/guess';
import type { Labeller, LabellerSetup } from '../labelling/labeller';
import { lessonDrawer, lessonFrom, loadLessons } from '../labelling/lessons';
import type { Reached } from '../loop';
import { initialValues, RARE, Weights } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import { COARSE, REFINED } from './bags';
import { BatchMaker, chipInputs, phaseAt } from './batch';
import { flopPerChip, pointObbNetworks } from './network';
import { predict } from './predict';
import type { PointObbSettings } from './settings';
import { answeringStep, CHIPS, CLICKS, LOSS_NAMES, NEGATIVES, trainingStep } from './step';
import { bagView, VIEW_OUTPUTS } from './view';

const PHASES = [1, 2, 3] as const;
const ACTIVITIES = { 1: 'Learning sizes', 2: 'Learning angles', 3: 'Learning turned boxes' };

export async function pointObb(setup: LabellerSetup, settings: PointObbSettings): Promise<Labeller> {
  const { classNames, subjects, random, backbone, stored, own } = setup;
  const { pool, lessons } = await loadLessons(setup, { marksNeighbours: false });
  // Every click is drawn alike, as in the paper. Trust weighs only on the anchor loss.
  const draw = lessonDrawer(lessons, () => 1, random);

  const networks = pointObbNetworks(classNames.length, backbone?.name);
  const all = [networks.backbone, networks.angles, networks.bags];
  const fresh = initialValues(all, random, { coarseClasses: RARE, refinedClasses: RARE });
  const weights = own(new Weights(all, new Map([...(backbone?.values ?? []), ...fresh])));
  const optimiser = own(weights.newOptimiser());
  const model = { networks, weights, pool, classes: classNames.length, settings };
  const [training, answering] = [own(trainingStep(model, optimiser)), own(answeringStep(model))];
  await Promise.all([lessons.length && training.prepare(), answering.prepare()]);
  const batches = new BatchMaker(settings, random);
  const byId = new Map(subjects.map((subject) => [subject.object.id, subject]));

  // A model that stopped before phase 3 must not use its angles, however many steps it took. Older files lack the phase.
  const storedPhase = lessons.length ? undefined : PHASES.find((phase) => phase === stored?.get('phase')?.[0]);
  const answeringPhase = (reached: Reached) => storedPhase ?? phaseAt(reached, settings);

  return {
    networks: all,
    weights,
    state: stateOf(weights, optimiser),
    flopPerStep: optimiser.flop + CHIPS * flopPerChip(networks, COARSE + REFINED + NEGATIVES),
    learningRate: settings.rate,
    weightDecay: 0.02,

    async queue({ rates, watch, shown, ...reached }) {
      const phase = phaseAt(reached, settings);
      const drawn = Array.from({ length: CLICKS }, draw);
      const watched = shown && watch.objectId ? byId.get(watch.objectId) : undefined;
      if (watched) drawn[0] = lessonFrom((await pool.loadAsked([watched]))[0]);
      const batch = batches.make(drawn, phase);
      const inputs = { ...chipInputs(batch.views, classNames, phase), ...batch.inputs, rates };
      const report = training.run(inputs, watched ? ['losses', ...VIEW_OUTPUTS] : ['losses']).then((outputs) => ({
        activity: ACTIVITIES[phase],
        losses: unpackLosses(LOSS_NAMES, outputs.losses),
        view: watched && bagView(batch, phase, outputs),
      }));
      return { report };
    },

    async answer(asked, reached) {
      const answers: Guess[] = [];
      for (let first = 0; first < asked.length; first += CLICKS) {
        const chips = await pool.loadAsked(asked.slice(first, first + CLICKS));
        answers.push(...(await predict(answering, chips, classNames, answeringPhase(reached))));
      }
      return answers;
    },

    extras: (reached) => new Map([['phase', Float32Array.of(answeringPhase(reached))]]),
  };
}
