/** SOOD++ from step to step: burn-in on labelled ground, then a student and its EMA teacher on unlabelled ground too. */
import { range } from 'd3-array';
import { clamp } from '../../geometry/point';
import type { Imagery } from '../../imagery/imagery';
import type { Learner, StepReport, Tick } from '../loop';
import { forwardFlop, type Network, trainingFlop } from '../network/description';
import { initialValues, RARE, Weights } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import type { Random } from '../random';
import { packCrops } from '../sampling/patch';
import { GroundPool } from './ground-pool';
import { teacherView, VIEW_OUTPUTS } from './mosaic';
import { CROP, detectorNetwork } from './network';
import type { DetectorSettings } from './settings';
import { burnInStep, LABELLED_CROPS, semiSupervisedStep, UNLABELLED_CROPS } from './steps';
import { SUPERVISED_NAMES } from './supervised-loss';
import { assignTargets } from './targets';
import { Teacher } from './teaching';
import type { TrainingSet } from './training-set';
import { labelledView } from './views';

export interface DetectorLearner extends Learner {
  network: Network;
  student: Weights;
  /** The one that is scored and saved. */
  teacher: Weights;
}

/** λ rises from 0 to its full value over this share of the run. */
const RAMP_SHARE = 0.05;

/** The pool is renewed every step while it fills, and every few steps from then on. */
const FILLING_STEPS = 48;
const RENEW_EVERY = 6;

export async function detectorLearner(
  imagery: Imagery,
  set: TrainingSet,
  settings: DetectorSettings,
  random: Random,
): Promise<DetectorLearner> {
  const classes = set.classNames.length;
  const teaches = settings.teacher && set.images.some((image) => image.unlabelled);
  const pool = new GroundPool(imagery, set, random, teaches);
  while (pool.labelled.length < 3 * LABELLED_CROPS) await pool.renewLabelled();

  const network = detectorNetwork(classes);
  const values = initialValues([network], random, { classes: RARE });
  const [student, average] = [new Weights([network], values), new Weights([network], values)];
  const optimiser = student.newOptimiser();
  const pair = { network, student, teacher: average, optimiser, pool, classes, settings };
  const [burnIn, semiSupervised] = [burnInStep(pair), semiSupervisedStep(pair)];
  const teacher = new Teacher(pair, pool, set.classNames, random);
  await Promise.all([burnIn, ...(teaches ? [semiSupervised, teacher] : [])].map((step) => step.prepare()));

  function labelledBatch({ step, length, rates }: Tick) {
    const views = range(LABELLED_CROPS).map(() => labelledView(random.pick(pool.labelled), random));
    // The paper's fixed 0.9996 would leave the teacher of a short run frozen. At first it follows closely.
    const pull = clamp(Math.max(1 / (settings.memory * length), 8 / (step + 8)), 0, 1);
    return {
      views,
      inputs: { ...assignTargets(views, classes, set.scales.length), rates, pull: Float32Array.of(pull) },
    };
  }

  function learnAlone(tick: Tick): Promise<StepReport> {
    const { views, inputs } = labelledBatch(tick);
    return burnIn.run({ ...inputs, crops: packCrops(views) }, ['losses']).then(({ losses }) => ({
      activity: 'Learning from the labelled images',
      losses: unpackLosses(SUPERVISED_NAMES, losses),
    }));
  }

  async function learnWithTeacher(tick: Tick): Promise<{ report: Promise<StepReport> }> {
    const teaching = await teacher.next(Boolean(tick.watch.teacher));
    const { views, inputs } = labelledBatch(tick);
    const skipped = whyNoTransport(teaching.cells.length, settings);
    const lambda = settings.lambda * clamp((tick.share + 1 / tick.length - settings['burn-in']) / RAMP_SHARE, 0, 1);
    const picture = tick.shown ? teaching.picture : undefined;
    const outputs = semiSupervised.run(
      {
        ...inputs,
        ...teaching.inputs,
        crops: packCrops([...views, ...teaching.strongViews]),
        lambda: Float32Array.of(lambda),
        transported: Float32Array.of(Number(!skipped)),
      },
      picture ? ['losses', ...VIEW_OUTPUTS] : ['losses'],
    );
    const report = outputs.then((read) => ({
      activity: 'Learning from the unlabelled images too',
      losses: unpackLosses([...SUPERVISED_NAMES, 'GAW', 'NGC'], read.losses),
      counts: {
        cells: teaching.cells.length,
        pseudoLabels: teaching.pseudoLabels.flat().length,
        transported: Number(!skipped),
      },
      view: picture && teacherView(teaching, picture, read, skipped),
    }));
    return { report };
  }

  let queued = 0;
  const unlabelledFlop = UNLABELLED_CROPS * (trainingFlop(network) + forwardFlop(network)) * (1 - settings['burn-in']);
  return {
    network,
    student,
    teacher: average,
    state: new Map([
      ...stateOf(student, optimiser),
      ...[...average.variables].map(([name, v]) => [`teacher/${name}`, v] as const),
    ]),
    flopPerStep: optimiser.flop + CROP ** 2 * (LABELLED_CROPS * trainingFlop(network) + (teaches ? unlabelledFlop : 0)),
    learningRate: settings.rate,
    weightDecay: 0.05,

    async queue(tick) {
      const turn = tick.step % RENEW_EVERY;
      if (queued++ < FILLING_STEPS || turn === 0) await pool.renewLabelled();
      if (!teaches || tick.share < settings['burn-in']) return { report: learnAlone(tick) };
      while (pool.unlabelled.length < 3 * UNLABELLED_CROPS) await pool.renewUnlabelled([]);
      if (turn === RENEW_EVERY / 2) await pool.renewUnlabelled(teacher.busy);
      return learnWithTeacher(tick);
    },

    dispose() {
      for (const held of [burnIn, semiSupervised, teacher, optimiser, student, average, pool]) held.dispose();
    },
  };
}

function whyNoTransport(cells: number, settings: DetectorSettings): string | undefined {
  if (!settings.ngc) return 'NGC is switched off.';
  if (cells >= settings['least-cells']) return undefined;
  return `The teacher chose ${cells} cells in this step, and NGC needs ${settings['least-cells']}.`;
}
