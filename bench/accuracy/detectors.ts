/** Detectors trained on each set's `train` and scored on its `val`. */
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { deviation, greatest, max, mean, rollups } from 'd3-array';
import { SETS } from './boxes';
import { clicksCsv, clicksOf, linesOf } from './clicks';
import { type Detecting, trainAndScore } from './detecting';
import { type Bench, type Cell, printTable, saved } from './runs';

/** Gives a run's `--labels`, or nothing where the set has none of that kind. */
type Labels = (bench: Bench, set: string) => ((folder: string) => string) | undefined;

const at = (path: string) => (existsSync(path) ? () => path : undefined);
const given =
  (name: string): Labels =>
  (bench, set) =>
    at(join(bench.data, set, 'train', name));

/** Given clicks, `train` first runs the labeller. The table of boxes has done so, and its boxes carry their doubt. */
const boxesOf =
  (run: string): Labels =>
  (bench, set) =>
    at(join(bench.runs, `boxes-${set}-${run}`, 'boxes'));

const clicksOnTenth: Labels = (bench, set) => {
  const tenth = join(bench.data, set, 'train', 'tenth');
  if (!existsSync(tenth)) return undefined;
  return (folder) => {
    const stems = new Set(readdirSync(tenth).map((file) => parse(file).name));
    const clicks = clicksOf(bench, set).filter(({ image }) => stems.has(parse(image).name));
    writeFileSync(join(folder, 'clicks.csv'), clicksCsv(clicks));
    return join(folder, 'clicks.csv');
  };
};

const RUNS: Record<string, [Labels, ...string[]]> = {
  'true-boxes': [given('labelTxt')],
  'clicks-examples': [boxesOf('fit-examples')],
  clicks: [boxesOf('fit')],
  'tenth-supervised': [given('tenth'), '--method', 'supervised'],
  'tenth-sood++': [given('tenth')],
  'tenth-resnet18': [given('tenth'), '--backbone', 'resnet18'],
  'tenth-clicks': [clicksOnTenth],
};

async function detector(bench: Bench, name: string, set: string, [labels, ...flags]: [Labels, ...string[]]) {
  const [train, val] = ['train', 'val'].map((split) => join(bench.data, set, split));
  const make = labels(bench, set);
  return (
    make &&
    saved(bench, name, (folder) => trainAndScore(bench, folder, train, val, ['--labels', make(folder), ...flags]))
  );
}

/** The commonest class of `val`, and how many there are, without those that a tile's edge cuts. */
function commonest(bench: Bench, set: string): [string, number] {
  const folder = join(bench.data, set, 'val', 'labelTxt');
  const objects = readdirSync(folder).flatMap((file) => linesOf(join(folder, file)).map((line) => line.split(' ')));
  const counts = rollups(
    objects.filter((fields) => fields[9] !== '2'),
    ({ length }) => length,
    (fields) => fields[8],
  );
  return greatest(counts, ([, count]) => count) as [string, number];
}

export async function detectorTables(bench: Bench): Promise<void> {
  for (const effort of ['quick', 'normal']) {
    const [scores, counts, classes]: Cell[][][] = [[], [], []];
    const all: Detecting[] = [];
    for (const set of SETS) {
      const runs: (Detecting | undefined)[] = [];
      for (const [name, run] of Object.entries(RUNS))
        runs.push(await detector(bench, `detector-${set}-${name}-${effort}`, set, [...run, '--effort', effort]));
      const [className, truth] = commonest(bench, set);
      scores.push([set, ...runs.map((run) => run?.mAP50)]);
      counts.push([set, className, String(truth), ...runs.map((run) => run && String(run.counts[className] ?? 0))]);
      classes.push([
        set,
        Object.entries(runs[0]?.classes ?? {})
          .map(([name, ap]) => `${name} ${ap.toFixed(0)}`)
          .join(', '),
      ]);
      all.push(...runs.filter((run) => run !== undefined));
    }
    printTable(`mAP50 at ${effort} effort`, ['Set', ...Object.keys(RUNS)], scores);
    printTable(`Counts at ${effort} effort`, ['Set', 'Class', 'Truth', ...Object.keys(RUNS)], counts);
    printTable(`True boxes at ${effort} effort`, ['Set', 'AP by class'], classes);
    console.log(
      `\nPinbox's own score differs by at most ${max(all, (run) => Math.abs(run.ownScore - run.mAP50))?.toFixed(1) ?? '–'}.`,
    );
  }
}

const LADDER_SET = 'nwpu-vhr10';
const LADDER_STEPS = '2000';
const AS_PAPER = ['--set', 'all-cells=0', 'sure-score=1'];

const LADDER: Record<string, string[]> = {
  supervised: ['--method', 'supervised'],
  'dense-teacher': ['--method', 'dense-teacher'],
  sood: ['--method', 'sood'],
  sids: [...AS_PAPER, 'gaw=false', 'ngc=false'],
  'sids-gaw': [...AS_PAPER, 'ngc=false'],
  'sids-gaw-ngc': AS_PAPER,
  default: [],
};

/** The paper's ablation, with three seeds at its two ends. */
export async function ladderTable(bench: Bench): Promise<void> {
  const rows: Cell[][] = [];
  for (const [rung, flags] of Object.entries(LADDER)) {
    const scores: (number | undefined)[] = [];
    for (const seed of rung === 'supervised' || rung === 'default' ? ['1', '2', '3'] : ['1']) {
      const run = await detector(bench, `ladder-${rung}-${seed}`, LADDER_SET, [
        given('tenth'),
        '--steps',
        LADDER_STEPS,
        '--seed',
        seed,
        ...flags,
      ]);
      scores.push(run?.mAP50);
    }
    rows.push([rung, scores[0], scores[1], scores[2], mean(scores), deviation(scores)]);
  }
  printTable(
    `The ladder on a tenth of ${LADDER_SET}`,
    ['Rung', 'Seed 1', 'Seed 2', 'Seed 3', 'Mean', 'Deviation'],
    rows,
  );
}
