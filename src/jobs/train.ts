/** The job that trains a detector. */
import { sum } from 'd3-array';
import { InputError } from '../host/input-error';
import type { Progress } from '../learning/loop';
import { scoreDetections } from '../learning/metrics';
import { encodeModel } from '../learning/model-file';
import { readValues } from '../learning/network/weights';
import { Random } from '../learning/random';
import { readSettings } from '../learning/settings';
import { countingThresholds, finishedPlots, plotsWithin, survey } from '../learning/soodpp/assessment';
import { Finder } from '../learning/soodpp/finder';
import { detectorLearner } from '../learning/soodpp/learner';
import { DETECTOR_SETTINGS } from '../learning/soodpp/settings';
import { trainingSet } from '../learning/soodpp/training-set';
import { added } from '../project/edit';
import { wantsMachineBox } from '../project/objects';
import { Project } from '../project/project';
import { backboneFor } from './backbone';
import type { JobContext } from './context';
import type { Job, JobEvent } from './events';
import { label } from './label';
import { infoOf, openModel } from './model';
import { DEFAULT_LABEL_METHOD, NORMAL_FLOP, type TrainOptions } from './options';
import { backendEvent, runCourse } from './training';
import { summariseTrainingSet } from './training-set';

/** Scoring as training goes, and choosing the thresholds after it, may each cost this share of its arithmetic. */
const SURVEY_SHARE = 0.04;
const MOST_INTERIM_SCORES = 10;

const STOPPED_EARLY = 'Stopped before the first step, so there is no detector to keep.';

export async function* train(given: JobContext, options: TrainOptions): Job {
  const { method } = options;
  const settings = readSettings(DETECTOR_SETTINGS[method], options.settings);
  const earlier = options.from && openModel(options.from, 'detector');
  const { missing } = summariseTrainingSet(given.project);
  if (missing) throw new InputError(missing);

  const backbone = yield* backboneFor(given, options, earlier);
  if (given.stop.aborted) throw new InputError(STOPPED_EARLY);

  const context = { ...given, project: yield* withBoxes(given, options) };
  const { project, imagery } = context;
  yield await backendEvent(context);
  yield { type: 'progress', part: 'prepare', activity: 'Cutting out the training ground', share: 0 };
  const set = trainingSet(project);
  const { classNames, scales, metresPerPixel } = set;
  const random = new Random(options.seed + (earlier?.steps ?? 0));
  const learner = await detectorLearner({ imagery, set, settings, random, backbone, earlier });
  const { network, teacher } = learner;
  const finder = new Finder(imagery, { network, weights: teacher, classNames, scales, metresPerPixel });
  try {
    const heldOut = finishedPlots(project, true);
    const heldOutFlop = sum(heldOut, ({ image, rect }) => finder.flopFor(image, rect));
    async function* scores(step: number, thresholds: number[]): Job {
      const { truths, found } = await survey(project, finder, heldOut);
      const scores = scoreDetections(truths, found, (name) => thresholds[classNames.indexOf(name)]);
      if (scores) yield { type: 'scores', step, scores };
    }

    const provisional = classNames.map(() => settings['pseudo-score']);
    let scored = { step: earlier?.share === undefined ? 0 : earlier.steps, share: earlier?.share ?? 0 };
    async function* interlude({ step, share }: Progress): Job {
      const affordable = SURVEY_SHARE * (step - scored.step) * learner.flopPerStep > heldOutFlop;
      if (!heldOut.length || !affordable || share - scored.share < 1 / MOST_INTERIM_SCORES || share === 1) return;
      scored = { step, share };
      yield* scores(step, provisional);
    }

    const description = {
      kind: 'detector' as const,
      method,
      classNames,
      steps: 0,
      networks: [network],
      backbone: backbone?.name,
      scales,
      metresPerPixel,
      thresholds: provisional,
    };
    const { step } = yield* runCourse(context, {
      learner,
      options,
      normalFlop: NORMAL_FLOP.train,
      settings,
      description,
      earlier,
      interlude,
    });
    // An untrained model would replace the one that there is.
    if (!step && context.stop.aborted) throw new InputError(STOPPED_EARLY);

    yield { type: 'progress', part: 'apply', activity: 'Choosing score thresholds', share: 0 };
    const plots = plotsWithin(finishedPlots(project, false), SURVEY_SHARE * step * learner.flopPerStep, finder, random);
    // A checkpoint's thresholds are only provisional.
    const before = classNames.map((name) =>
      earlier?.share === undefined ? earlier?.thresholds[earlier.classNames.indexOf(name)] : undefined,
    );
    const thresholds = countingThresholds(classNames, await survey(project, finder, plots), set.objects, before);
    const model = { ...description, steps: step, thresholds, values: await readValues(teacher.variables) };
    yield { type: 'model', info: infoOf(model), bytes: encodeModel(model) };

    if (heldOut.length) yield { type: 'progress', part: 'apply', activity: 'Scoring on held-out ground', share: 0.5 };
    yield* scores(step, thresholds);
  } finally {
    finder.dispose();
    learner.dispose();
  }
}

/** The project with a box for every object: the labeller runs first when some have none. */
async function* withBoxes(context: JobContext, options: TrainOptions): AsyncGenerator<JobEvent, Project> {
  const bare = context.project
    .all('object')
    .filter((object) => wantsMachineBox(object) && !context.project.get('machine', object.id));
  if (!bare.length) return context.project;
  const project = new Project(context.project.records());
  // A few new clicks among objects that have their boxes are not worth a training run.
  const method = bare.length > project.count('machine') ? DEFAULT_LABEL_METHOD : 'guess';
  const { effort, steps, maxSeconds, seed } = options;
  const objectIds = bare.map(({ id }) => id);
  const run = { method, effort, steps, maxSeconds: maxSeconds && maxSeconds / 4, seed, settings: {}, objectIds };
  for await (const event of label(context, run)) {
    if (event.type === 'boxes') project.apply(event.boxes.map(added));
    if (event.type === 'progress') yield { ...event, part: 'prepare' };
    if (event.type === 'boxes' || event.type === 'backend') yield event;
  }
  if (context.stop.aborted) throw new InputError(STOPPED_EARLY);
  return project;
}
