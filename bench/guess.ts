/**
 * How good the guess is, or with --time how quick.
 * Usage: tsx bench/guess.ts DATA [--set S]... [--condition C]... [--most N] [--time]
 * --most thins a set to about N marks, by whole images. guess-sets.ts describes DATA and lists the conditions.
 */
import { parseArgs } from 'node:util';
import { quantile, range, rollups } from 'd3-array';
import { randomLcg } from 'd3-random';
import { guessBox, usualFrom } from '../src/guess/guess';
import { spreadOut } from '../src/guess/usual';
import { type Condition, openSet, outcomesOf, percent, SETS, strideFor } from './guess-sets';

const {
  positionals: [data],
  values,
} = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: 'string', multiple: true, default: SETS },
    condition: { type: 'string', multiple: true, default: ['plain', 'examples'] },
    time: { type: 'boolean' },
    most: { type: 'string', default: 'Infinity' },
  },
});

type Outcomes = Awaited<ReturnType<typeof outcomesOf>>;

function summaryOf(outcomes: Outcomes) {
  const ious = outcomes.toSorted((a, b) => a.doubt - b.doubt).map(({ iou }) => iou);
  const failures = ious.flatMap((iou, rank) => (iou < 0.5 ? rank / ious.length : []));
  return {
    boxes: ious.length,
    IoU: percent(ious),
    '1 − doubt': percent(outcomes.map(({ doubt }) => 1 - doubt)),
    'surest 30%': percent(ious.slice(0, 0.3 * ious.length)),
    'under 0.5': failures.length,
    'in most doubtful 20%': percent(failures.map((rank) => Number(rank >= 0.8))),
  };
}

async function scoreSets(condition: Condition): Promise<void> {
  const bySet = new Map<string, Outcomes>();
  for (const set of values.set) {
    const stride = strideFor(await openSet(data, set, 'plain'), Number(values.most));
    const outcomes = await outcomesOf(await openSet(data, set, condition), stride);
    const byClass = rollups(
      outcomes,
      (some) => percent(some.map(({ iou }) => iou)),
      ({ mark }) => mark.classId,
    );
    console.log(`${condition}, ${set}: ${byClass.map((entry) => entry.join(' ')).join(', ')}`);
    bySet.set(set, outcomes);
  }
  bySet.set('all', [...bySet.values()].flat());
  console.table(Object.fromEntries([...bySet].map(([set, outcomes]) => [set, summaryOf(outcomes)])));
}

/** The slowest kind of guess: on a decoded image, with nothing known of the class and no kin to bound the scale. */
async function timeGuesses(): Promise<void> {
  const { imagery, images } = await openSet(data, values.set[0], 'plain');
  const random = randomLcg(0.5);
  const times = { alone: [] as number[], crowded: [] as number[] };
  for (const { image, marks } of spreadOut(images, 20)) {
    const crowd = range(800).map(() => ({
      click: { x: random() * image.width, y: random() * image.height },
      classId: '',
    }));
    for (const [i, mark] of marks.slice(0, 5).entries()) {
      for (const kind of ['alone', 'crowded'] as const) {
        const started = performance.now();
        await guessBox(imagery, image, mark, kind === 'alone' ? [] : crowd, usualFrom([]));
        if (i) times[kind].push(performance.now() - started);
      }
    }
  }
  for (const [kind, taken] of Object.entries(times)) {
    const [median, slow] = [0.5, 0.95].map((share) => quantile(taken, share)?.toFixed(1));
    console.log(`One guess, ${kind}: median ${median} ms, 95% within ${slow} ms`);
  }
}

if (values.time) await timeGuesses();
else for (const condition of values.condition) await scoreSets(condition as Condition);
