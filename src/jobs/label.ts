/** The job that turns clicks into boxes: guess some, learn from those, then box them all. */
import type { Guess } from '../guess/guess';
import { InputError } from '../host/input-error';
import { LESSON_SLOTS } from '../learning/labelling/chips';
import { chooseLessons } from '../learning/labelling/lessons';
import { subjectsOf } from '../learning/labelling/subjects';
import { LABELLERS } from '../learning/labelling/table';
import type { Reached } from '../learning/loop';
import { encodeModel } from '../learning/model-file';
import { readValues, writeValues } from '../learning/network/weights';
import { Random } from '../learning/random';
import { isHeldOut } from '../learning/sampling/ground';
import { readSettings } from '../learning/settings';
import { wantsMachineBox } from '../project/objects';
import type { Project } from '../project/project';
import type { ObjectRecord } from '../project/records';
import { Answering } from './answering';
import { backboneFor } from './backbone';
import type { JobContext } from './context';
import type { Job } from './events';
import { guessObjects } from './guessing';
import { infoOf, openModel } from './model';
import { LABEL_MENU, labelMethodsThat, type LabelOptions, NORMAL_FLOP } from './options';
import { backendEvent, runCourse } from './training';

export async function* label(context: JobContext, options: LabelOptions): Job {
  const { project, stop } = context;
  const { method } = options;
  if (!project.count('object')) throw new InputError('There are no objects to box. Click some first.');
  const takers = labelMethodsThat('takesBackbone');
  if (options.backbone && !takers.includes(method))
    throw new InputError(`Only ${takers.join(' or ')} takes a backbone, not ${method}.`);
  const only = options.objectIds && new Set(options.objectIds);
  const wanted = objectsInOrder(project).filter((object) => wantsMachineBox(object) && (!only || only.has(object.id)));

  if (method !== 'guess') return yield* learnAndBox(context, options, method, wanted);
  readSettings(LABEL_MENU.guess.settings, options.settings);
  yield* guessObjects(context, wanted, new Map(), { report: () => true, stop });
}

async function* learnAndBox(
  context: JobContext,
  options: LabelOptions,
  method: keyof typeof LABELLERS,
  wanted: ObjectRecord[],
): Job {
  const { project, imagery, stop } = context;
  const { settings, create } = LABELLERS[method](options.settings);
  const earlier = options.from && openModel(options.from, 'labeller');
  if (earlier && earlier.method !== method)
    throw new InputError(`The model is one of ${earlier.method}, not of ${method}. Choose that method to use it.`);
  const learns = options.steps !== 0;
  const classNames = earlier && !learns ? earlier.classNames : project.classes().map(({ name }) => name);
  const random = new Random(options.seed);
  const backbone = yield* backboneFor(context, options, earlier);
  yield await backendEvent(context);

  const guesses = storedGuesses(project);
  const report = ({ id }: ObjectRecord) => !project.get('machine', id);
  const sample = learns ? sampleToLearnFrom(project, random) : [];
  yield* guessObjects(context, sample, guesses, { report, stop });
  if (stop.aborted) return;
  const subjects = subjectsOf(project, sample, guesses).filter(({ object }) => !object.difficult);
  if (learns && !subjects.length)
    throw new InputError('Every object is held out or difficult, so there is none to learn from.');

  yield { type: 'progress', part: 'prepare', activity: 'Cutting out the objects', share: 1 };
  const labeller = await create({ imagery, classNames, subjects, random, backbone, stored: earlier?.values });
  try {
    if (earlier) writeValues(labeller.state, earlier.values);
    const answering = new Answering(labeller, method);
    let reached = earlier ? { step: earlier.steps, share: earlier.share ?? 1 } : { step: 0, share: 0 };

    if (learns) {
      const { networks, weights } = labeller;
      const description = {
        kind: 'labeller' as const,
        method,
        classNames,
        steps: 0,
        networks,
        backbone: backbone?.name,
      };
      const subjectsOn = (imageId: string) =>
        subjectsOf(project, project.objectsOn(imageId).filter(wantsMachineBox), guesses);
      const interlude = (now: Reached) => answering.live(context, subjectsOn, now);
      const course = { learner: labeller, options, normalFlop: NORMAL_FLOP.label, settings, description, earlier };
      reached = yield* runCourse(context, { ...course, interlude });
      // After a stop before the first step, the boxes and the model that there are stay as they are.
      if (!reached.step) return;
      const values = new Map([...(await readValues(weights.variables)), ...(labeller.extras?.(reached) ?? [])]);
      const model = { ...description, steps: reached.step, values };
      yield { type: 'model', info: infoOf(model), bytes: encodeModel(model) };
    }

    // A stop that ended training still gets its boxes. A class that the labeller does not know keeps its guesses.
    yield* guessObjects(context, wanted, guesses, { report });
    const known = new Set(classNames);
    yield* answering.all(
      subjectsOf(project, wanted, guesses).filter(({ className }) => known.has(className)),
      reached,
    );
  } finally {
    labeller.dispose();
  }
}

const objectsInOrder = (project: Project) => project.images().flatMap((image) => project.objectsOn(image.id));

function storedGuesses(project: Project): Map<string, Guess> {
  const seeding = labelMethodsThat('seeds');
  const seeds = project.all('machine').filter(({ source }) => seeding.includes(source));
  return new Map(seeds.map((record) => [record.id, record]));
}

/** Only these are guessed before training, so that the time to learn does not grow with the project. */
function sampleToLearnFrom(project: Project, random: Random): ObjectRecord[] {
  const candidates = objectsInOrder(project)
    .filter((object) => !isHeldOut(project, object))
    .map((object) => ({ object, className: project.get('class', object.classId)?.name ?? '' }));
  const drawnFirst = ({ object }: { object: ObjectRecord }) => (wantsMachineBox(object) ? 1 : 100);
  return chooseLessons(candidates, 1.5 * LESSON_SLOTS, drawnFirst, random).map(({ object }) => object);
}
