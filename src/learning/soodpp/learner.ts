/** SOOD++ from step to step: burn-in on labelled ground, then a student and its EMA teacher on unlabelled ground too. */
import { range } from 'd3-array';
import { clamp } from '../../geometry/point';
import type { Imagery } from '../../imagery/imagery';
import type { Learner, StepReport, Tick } from '../loop';
import { forwardFlop, type Network, trainingFlop } from '../network/description';
import { Weights, writeValues } from '../network/weights';
import { stateOf, unpackLosses } from '../optimisation';
import { type Own, owning } from '../owning';
import type { Random } from '../random';
import { packCrops } from '../sampling/patch';
import { GroundPool, PATCH_SIDE } from './ground-pool';
import { picturesStep, teacherView, VIEW_OUTPUTS } from './mosaic';
import { CROP } from './network';
import type { DetectorSettings } from './settings';
import { Sites, SITES_PER_VISIT } from './sites';
import { type Origin, startingPoint } from './start';
import { burnInStep, CROPS, semiSupervisedStep, UNLABELLED_CROPS } from './steps';
import { SUPERVISED_NAMES } from './supervised-loss';
import { assignTargets, type Lesson } from './targets';
import { Teacher } from './teaching';
import type { TrainingSet } from './training-set';
import { strongView } from './views';

export interface DetectorSetup extends Origin {
  imagery: Imagery;
  set: TrainingSet;
  settings: DetectorSettings;
  random: Random;
}

export interface DetectorLearner extends Learner {
  network: Network;
  /** The one that is scored and saved. */
  teacher: Weights;
}

/** λ rises from 0 to its full value over this share of the run. */
const RAMP_SHARE = 0.05;

/** The labelled pool is renewed every step while it fills, and every few steps from then on. */
const FILLING_STEPS = 48;
const RENEW_EVERY = 4;

export const detectorLearner = (setup: DetectorSetup): Promise<DetectorLearner> => owning((own) => learner(setup, own));

async function learner(setup: DetectorSetup, own: Own): Promise<Omit<DetectorLearner, 'dispose'>> {
  const { imagery, set, settings, random } = setup;
  const classes = set.classNames.length;
  const teaches = settings.teacher && set.images.some((image) => image.unlabelled);
  const sites = new Sites(set, random);
  const pool = own(new GroundPool(imagery, set, teaches, settings.paste, random));
  while (pool.labelled.length < 2 * CROPS) await pool.addLabelled(sites.labelled());

  const { network, values } = startingPoint(set.classNames, setup, random);
  const [student, average] = [own(new Weights([network], values)), own(new Weights([network], values))];
  const optimiser = own(student.newOptimiser());
  const state = stateOf(student, optimiser);
  for (const [name, variable] of average.variables) state.set(`teacher/${name}`, variable);
  writeValues(state, values);

  const pair = { network, student, teacher: average, optimiser, pool, classes, settings };
  const [burnIn, semiSupervised, pictures] = [
    own(burnInStep(pair)),
    own(semiSupervisedStep(pair)),
    own(picturesStep(pool)),
  ];
  const teacher = own(new Teacher(pair, pool, sites, set.classNames, random));
  await Promise.all([burnIn, ...(teaches ? [semiSupervised, teacher] : [])].map((step) => step.prepare()));

  function batch({ step, length, rates }: Tick, unlabelled: Lesson[] = []) {
    const labelled = range(CROPS - unlabelled.length).map(() => random.pick(pool.labelled));
    const lessons = [...unlabelled, ...labelled.map((patch) => ({ crop: strongView(patch, patch.centre, random) }))];
    const crops = packCrops(lessons.map(({ crop }) => crop));
    // The paper's fixed 0.9996 would leave the teacher of a short run frozen. At first it follows closely.
    const pull = clamp(Math.max(1 / (settings.memory * length), 8 / (step + 8)), 0, 1);
    return { crops, ...assignTargets(lessons, classes, set.scales.length), rates, pull: Float32Array.of(pull) };
  }

  async function learnAlone(tick: Tick): Promise<StepReport> {
    const { losses } = await burnIn.run(batch(tick), ['losses']);
    return { activity: 'Learning from the labelled images', losses: unpackLosses(SUPERVISED_NAMES, losses) };
  }

  async function learnWithTeacher(tick: Tick): Promise<StepReport> {
    const lambda = settings.lambda * clamp((tick.share + 1 / tick.length - settings['burn-in']) / RAMP_SHARE, 0, 1);
    const teaching = teacher.next(lambda);
    const skipped = whyNoTransport(teaching.cells.length, settings);
    const weights = { lambda: Float32Array.of(lambda), transported: Float32Array.of(Number(!skipped)) };
    const shown = tick.shown && tick.watch.teacher;
    const [read, seen] = await Promise.all([
      semiSupervised.run(
        { ...batch(tick, teaching.lessons), ...teaching.inputs, ...weights },
        shown ? ['losses', ...VIEW_OUTPUTS] : ['losses'],
      ),
      shown ? pictures.of(teaching.lessons) : undefined,
    ]);
    return {
      activity: 'Learning from the unlabelled images too',
      losses: unpackLosses([...SUPERVISED_NAMES, 'GAW', 'NGC', 'all cells'], read.losses),
      counts: {
        cells: teaching.cells.length,
        pseudoLabels: teaching.pseudoLabels.flat().length,
        transported: Number(!skipped),
      },
      view: seen && teacherView(teaching, seen, read, skipped),
    };
  }

  let queued = 0;
  // The teacher looks at one patch a step.
  const teacherFlop = teaches ? PATCH_SIDE ** 2 * forwardFlop(network) * (1 - settings['burn-in']) : 0;
  return {
    network,
    teacher: average,
    state,
    flopPerStep: optimiser.flop + CROPS * CROP ** 2 * trainingFlop(network) + teacherFlop,
    learningRate: settings.rate,
    weightDecay: 0.05,

    async queue(tick) {
      const alone = !teaches || tick.share < settings['burn-in'];
      const due = tick.step % (alone ? RENEW_EVERY : 2 * RENEW_EVERY) === 0;
      if (queued++ < FILLING_STEPS || due) await pool.addLabelled(sites.labelled());
      if (alone) return { report: learnAlone(tick) };
      while (teacher.patchesSeen < 3 * UNLABELLED_CROPS) await teacher.look();
      if (tick.step % SITES_PER_VISIT === 1) await teacher.look();
      return { report: learnWithTeacher(tick) };
    },
  };
}

function whyNoTransport(cells: number, settings: DetectorSettings): string | undefined {
  if (!settings.ngc) return 'NGC is switched off.';
  if (cells >= settings['least-cells']) return undefined;
  return `The teacher chose ${cells} cells in this step, and NGC needs ${settings['least-cells']}.`;
}
