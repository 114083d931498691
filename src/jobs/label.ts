/** The job that turns clicks into boxes. */
import { groups } from 'd3-array';
import type { Guess } from '../guess/guess';
import { InputError } from '../host/input-error';
import { ANSWER_SLOTS, LESSON_SLOTS } from '../learning/labelling/chips';
import { fitToHull } from '../learning/labelling/hull';
import type { Labeller } from '../learning/labelling/labeller';
import { chooseLessons } from '../learning/labelling/lessons';
import { type Subject, subjectsOn, teaches } from '../learning/labelling/subjects';
import { LABELLERS } from '../learning/labelling/table';
import { letMessagesIn, type Reached } from '../learning/loop';
import { encodeModel, type ModelDescription } from '../learning/model-file';
import { readValues, writeValues } from '../learning/network/weights';
import { Random } from '../learning/random';
import { readSettings } from '../learning/settings';
import { wantsMachineBox } from '../project/objects';
import type { ImageRecord, MachineRecord, ObjectRecord } from '../project/records';
import { backboneFor } from './backbone';
import type { JobContext } from './context';
import type { Job } from './events';
import { guessObjects } from './guessing';
import { infoOf, openModel } from './model';
import { type LabelOptions, NORMAL_FLOP } from './options';
import { backendEvent, pace, runCourse } from './training';

/** The watched image's boxes may take this share of the training time, and are renewed this many at a time. */
const LIVE_SHARE = 0.08;
const LIVE_BOXES = 3 * ANSWER_SLOTS;

export async function* label(context: JobContext, options: LabelOptions): Job {
  const { project, imagery, stop } = context;
  const { method } = options;
  const objects = project.images().flatMap((image) => project.objectsOn(image.id));
  const only = options.objectIds && new Set(options.objectIds);
  const wanted = objects.filter((object) => wantsMachineBox(object) && (!only || only.has(object.id)));
  if (!objects.length) throw new InputError('There are no objects to box. Click some first.');
  if (options.backbone && method !== 'pointobb') throw new InputError(`Only pointobb takes a backbone, not ${method}.`);
  if (method === 'guess') {
    readSettings({}, options.settings);
    return yield* guessObjects(context, wanted, new Map(), { report: () => true, stop });
  }

  const { settings, create } = LABELLERS[method](options.settings);
  const earlier = options.from && openModel(options.from, 'labeller');
  if (earlier && earlier.method !== method)
    throw new InputError(`The model is one of ${earlier.method}, not of ${method}.`);
  const learns = options.steps !== 0;
  const classNames = earlier && !learns ? earlier.classNames : project.classes().map(({ name }) => name);
  const classNameOf = (object: ObjectRecord) => project.get('class', object.classId)?.name ?? '';
  const random = new Random(options.seed);
  const backbone = yield* backboneFor(context, options, earlier);
  yield await backendEvent(context);

  // A stored box is a start if it is a guess, or fit's own from last time. PointOBB's lie on a grid, and are not.
  const guesses = new Map<string, Guess>(
    project
      .all('machine')
      .flatMap((record) => (record.source === 'guess' || record.source === 'fit' ? [[record.id, record]] : [])),
  );
  const guess = (some: ObjectRecord[], signal?: AbortSignal) =>
    guessObjects(context, some.filter(wantsMachineBox), guesses, {
      report: ({ id }) => !project.get('machine', id),
      stop: signal,
    });
  const subjectsOf = (some: ObjectRecord[]) =>
    groups(some, ({ imageId }) => imageId).flatMap(([imageId, here]) => {
      const ids = new Set(here.map(({ id }) => id));
      return subjectsOn(project, project.get('image', imageId) as ImageRecord, guesses).filter(({ object }) =>
        ids.has(object.id),
      );
    });

  // Only a sample is guessed before training, so that the time to learn does not grow with the project.
  const named = learns ? objects.map((object) => ({ object, className: classNameOf(object) })) : [];
  const sample = chooseLessons(
    named,
    1.5 * LESSON_SLOTS,
    ({ object }) => (wantsMachineBox(object) ? 1 : 100),
    random,
  ).map(({ object }) => object);
  yield* guess(sample, stop);
  if (stop.aborted) return;
  const subjects = subjectsOf(sample).filter(teaches);
  if (learns && !subjects.length)
    throw new InputError('Every object is held out or difficult, so there is none to learn from.');

  yield { type: 'progress', part: 'prepare', activity: 'Cutting out the objects', share: 1 };
  const labeller = await create({ imagery, classNames, subjects, random, backbone });
  try {
    if (earlier) writeValues(labeller.state, earlier.values);
    const description: ModelDescription = {
      kind: 'labeller',
      method,
      classNames,
      steps: 0,
      networks: labeller.networks,
      backbone: backbone?.name,
    };
    const known = (object: ObjectRecord) => classNames.includes(classNameOf(object));
    const boxesOf = (some: ObjectRecord[], reached: Reached) =>
      answer(labeller, subjectsOf(some.filter(known)), method, reached);

    let [liveAt, liveFrom] = [0, 0];
    async function* liveBoxes(reached: Reached): Job {
      const { imageId, everyStep } = context.watch();
      const began = performance.now();
      if (!imageId || (began < liveAt && !everyStep)) return;
      const here = project.objectsOn(imageId).filter((object) => wantsMachineBox(object) && guesses.has(object.id));
      if (liveFrom >= here.length) liveFrom = 0;
      const boxes = await boxesOf(here.slice(liveFrom, (liveFrom += LIVE_BOXES)), reached);
      liveAt = began + Math.min(5000, (performance.now() - began) / LIVE_SHARE);
      if (boxes.length) yield { type: 'boxes', boxes };
    }

    let reached = earlier ? { step: earlier.steps, share: earlier.share ?? 1 } : { step: 0, share: 0 };
    if (learns) {
      const course = { learner: labeller, options, normalFlop: NORMAL_FLOP.label, settings, description, earlier };
      reached = yield* runCourse(context, { ...course, interlude: liveBoxes });
      const model = { ...description, steps: reached.step, values: await readValues(labeller.weights.variables) };
      yield { type: 'model', info: infoOf(model), bytes: encodeModel(model) };
    }

    // A stop that ended training still gets its boxes.
    yield* guess(wanted);
    const progress = pace('apply', 'Drawing the boxes');
    const perEvent = 8 * ANSWER_SLOTS;
    for (let first = 0; first < wanted.length; first += perEvent) {
      yield progress(first / wanted.length);
      yield { type: 'boxes', boxes: await boxesOf(wanted.slice(first, first + perEvent), reached) };
    }
  } finally {
    labeller.dispose();
  }
}

async function answer(
  labeller: Labeller,
  subjects: Subject[],
  source: MachineRecord['source'],
  reached: Reached,
): Promise<MachineRecord[]> {
  const records: MachineRecord[] = [];
  for (let first = 0; first < subjects.length; first += ANSWER_SLOTS) {
    const some = subjects.slice(first, first + ANSWER_SLOTS);
    (await labeller.answer(some, reached)).forEach(({ box, doubt }, i) => {
      const { id, upright } = some[i].object;
      records.push({ kind: 'machine', id, source, box: upright ? fitToHull(box, upright) : box, doubt });
    });
    await letMessagesIn();
  }
  return records;
}
