/** Boxes from clicks, on each set's `train`, by the yardstick. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clicksOf, type Outcome, outcomesIn } from './clicks';
import { type Bench, type Cell, output, pinbox, printTable, saved, yardstick } from './runs';

export const SETS = ['dota', 'nwpu-vhr10', 'hit-uav', 'ucas-aod', 'hrsc2016'];

interface Boxes {
  mIoU: number;
  classes: Record<string, number>;
  outcomes: Outcome[];
}

const boxes = (bench: Bench, set: string, name: string, flags: string[], withExamples = false) =>
  saved(bench, `boxes-${set}-${name}`, async (folder): Promise<Boxes> => {
    const [split, out] = [join(bench.data, set, 'train'), join(folder, 'boxes')];
    const [images, examples] = [join(split, 'images'), withExamples ? [join(split, 'examples')] : []];
    const summary = pinbox<object>(
      bench,
      'label',
      images,
      '--labels',
      join(split, 'clicks.csv'),
      ...examples,
      '--out',
      out,
      ...flags,
    );
    const outcomes = await outcomesIn(images, out, clicksOf(bench, set));
    return { ...summary, ...yardstick<Boxes>(bench, 'boxes', split, out, ...examples), outcomes };
  });

/** The guess's weights were fitted on `train`, so it is also scored on images that they never saw. */
const guessOnVal = (bench: Bench, set: string) =>
  saved(bench, `boxes-${set}-guess-val`, (folder) => {
    const [split, clicks, out] = [join(bench.data, set, 'val'), join(folder, 'clicks.csv'), join(folder, 'boxes')];
    writeFileSync(clicks, output(bench.yardstick, ['clicks', split]));
    pinbox(bench, 'label', join(split, 'images'), '--labels', clicks, '--out', out, '--method', 'guess');
    return yardstick<Boxes>(bench, 'boxes', split, out);
  });

export async function fitTables(bench: Bench): Promise<void> {
  const [overall, perClass, outcomes]: [Cell[][], Cell[][], Outcome[][]] = [[], [], []];
  for (const set of SETS) {
    const guess = await boxes(bench, set, 'guess', ['--method', 'guess']);
    const fit = await boxes(bench, set, 'fit', []);
    const helped = await boxes(bench, set, 'fit-examples', [], true);
    overall.push([set, guess?.mIoU, fit?.mIoU, helped?.mIoU, (await guessOnVal(bench, set))?.mIoU]);
    perClass.push(
      ...Object.entries(fit?.classes ?? {}).map(([name, score]) => [set, name, score, helped?.classes[name]]),
    );
    outcomes.push(fit?.outcomes ?? []);
  }
  printTable('Mean IoU', ['Set', 'Guess', 'Fit', 'Fit with examples', 'Guess on val'], overall);
  printTable('Fit by class', ['Set', 'Class', 'Clicks only', 'With examples'], perClass);
  const caught = [
    ...SETS.map((set, i) => [set, badBoxesCaught(outcomes[i])]),
    ['all together', badBoxesCaught(outcomes.flat())],
  ];
  printTable('Doubt', ['Set', '% of the boxes under 0.5 IoU that are in the most doubtful fifth'], caught);
}

function badBoxesCaught(outcomes: Outcome[]): number | undefined {
  const bad = (some: Outcome[]) => some.filter(({ iou }) => iou < 0.5).length;
  const doubtful = outcomes.toSorted((a, b) => b.doubt - a.doubt).slice(0, outcomes.length / 5);
  return bad(outcomes) ? (100 * bad(doubtful)) / bad(outcomes) : undefined;
}

const POINTOBB = {
  untrained: ['--steps', '0'],
  quick: ['--effort', 'quick'],
  normal: [],
  'quick-no-ssc': ['--effort', 'quick', '--set', 'ssc=false'],
  'quick-no-ds': ['--effort', 'quick', '--set', 'ds=false'],
  'quick-neither': ['--effort', 'quick', '--set', 'ssc=false', 'ds=false'],
  'quick-no-anchor': ['--effort', 'quick', '--set', 'anchor=0'],
  'quick-resnet18': ['--effort', 'quick', '--backbone', 'resnet18'],
};

export async function pointObbTable(bench: Bench): Promise<void> {
  const sets = ['dota', 'hit-uav', 'ucas-aod'];
  const rows: Cell[][] = [];
  for (const [name, flags] of Object.entries(POINTOBB)) {
    const row: Cell[] = [name];
    for (const set of sets)
      row.push((await boxes(bench, set, `pointobb-${name}`, ['--method', 'pointobb', ...flags]))?.mIoU);
    rows.push(row);
  }
  printTable('PointOBB, mean IoU', ['Run', ...sets], rows);
}
