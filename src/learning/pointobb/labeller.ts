/** PointOBB as a labeller: it scores a bag of candidate boxes round each click, and averages the best. */
import { invert, transformBox } from '../../geometry/affine';
import { lengthOf } from '../../geometry/box';
import { iou } from '../../geometry/overlap';
import type { Guess } from '../../guess/guess';
import { ANSWER_SLOTS, ChipPool, LESSON_SLOTS, normalised } from '../labelling/chips';
import type { Labeller, LabellerSetup } from '../labelling/labeller';
import { chooseLessons, lessonDrawer, trustIn } from '../labelling/lessons';
import type { Subject } from '../labelling/subjects';
import { initialValues, RARE, Weights } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import { BOX_NUMBERS, boxAt } from '../tensor-maths';
import { COARSE, REFINED } from './bags';
import { BatchMaker, chipInputs, chipTransform, type ChipView, phaseAt } from './batch';
import { flopPerChip, pointObbNetworks } from './network';
import type { PointObbSettings } from './settings';
import { answeringStep, CHIPS, CLICKS, LOSS_NAMES, NEGATIVES, trainingStep } from './step';
import { bagView, VIEW_OUTPUTS } from './view';

const ACTIVITIES = { 1: 'Learning sizes', 2: 'Learning angles', 3: 'Learning turned boxes' };

export async function pointObb(setup: LabellerSetup, settings: PointObbSettings): Promise<Labeller> {
  const { imagery, classNames, subjects, random, backbone } = setup;
  const chosen = chooseLessons(subjects, LESSON_SLOTS, ({ seed }) => trustIn(seed), random);
  // One slot more, for the object that the user watches.
  const pool = new ChipPool(imagery, chosen.length + 1, false);
  const lessonAt = async (slot: number, subject: Subject) => ({
    chip: await pool.load(ANSWER_SLOTS + slot, subject, lengthOf(subject.seed.box)),
    className: subject.className,
    settled: subject.seed.doubt === 0,
    trust: trustIn(subject.seed),
  });
  const lessons: Awaited<ReturnType<typeof lessonAt>>[] = [];
  for (const subject of chosen) lessons.push(await lessonAt(lessons.length, subject));
  // Every click is drawn alike, as in the paper. Trust weighs only on the anchor loss.
  const draw = lessonDrawer(
    lessons.map((lesson) => ({ ...lesson, lesson, trust: 1 })),
    random,
  );

  const networks = pointObbNetworks(classNames.length, backbone?.name);
  const all = [networks.backbone, networks.angles, networks.bags];
  const fresh = initialValues(all, random, { coarseClasses: RARE, refinedClasses: RARE });
  const weights = new Weights(all, new Map([...(backbone?.values ?? []), ...fresh]));
  const optimiser = weights.newOptimiser();
  const model = { networks, weights, pool, classes: classNames.length, settings };
  const [training, answering] = [trainingStep(model, optimiser), answeringStep(model)];
  await Promise.all([lessons.length && training.prepare(), answering.prepare()]);
  const batches = new BatchMaker(settings, random);
  const byId = new Map(subjects.map((subject) => [subject.object.id, subject]));

  return {
    networks: all,
    weights,
    state: stateOf(weights, optimiser),
    flopPerStep: optimiser.flop + CHIPS * flopPerChip(networks, COARSE + REFINED + NEGATIVES),
    learningRate: settings.rate,
    weightDecay: 0.02,

    async queue({ rates, watch, shown, ...reached }) {
      const phase = phaseAt(reached, settings);
      const drawn = Array.from({ length: CLICKS }, () => draw().lesson);
      const watched = shown && watch.objectId ? byId.get(watch.objectId) : undefined;
      if (watched) drawn[0] = await lessonAt(lessons.length, watched);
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
        const some = asked.slice(first, first + CLICKS);
        const chips = await Promise.all(
          some.map((subject, slot) => pool.load(slot, subject, lengthOf(subject.seed.box))),
        );
        // The box comes from the upright view, and the doubt from how well a turned one agrees with it.
        const views = [0, Math.PI / 3].flatMap((angle) =>
          Array.from({ length: CLICKS }, (_, i): ChipView => {
            const patch = chips[i % chips.length];
            const fromImage = chipTransform(patch, { scale: 1, angle, mirrored: false });
            // Until phase 3 has taught the angles, the proposals borrow the guess's.
            return {
              patch,
              fromImage,
              colours: normalised(patch),
              zoom: 1,
              angle: patch.subject.seed.box.angle + angle,
            };
          }),
        );
        const { merged } = await answering.run(chipInputs(views, classNames, phaseAt(reached, settings)), ['merged']);
        const boxes = views.map((view, i) => transformBox(invert(view.fromImage), boxAt(merged, i * BOX_NUMBERS)));
        answers.push(
          ...some.map((_, i) => ({ box: boxes[i], doubt: 1 - Math.min(1, iou(boxes[i], boxes[CLICKS + i])) })),
        );
      }
      return answers;
    },

    dispose() {
      for (const held of [training, answering, optimiser, weights, pool]) held.dispose();
    },
  };
}
