/**
 * Fits src/guess/weights.ts. Usage: tsx bench/guess-weights.ts DATA [--check [--most N]]
 * A run searches with the present weights, adds the candidates to bench/runs/guess, and fits on all that are there.
 * New weights lead the search to new mistakes, so run it three times; empty that folder after changing a cue.
 * --check writes nothing: it scores each set with weights fitted on the other four, thinned as in bench/guess.ts.
 */
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { group, range, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { format, resolveConfig } from 'prettier';
import type { Box } from '../src/geometry/box';
import { iou } from '../src/geometry/overlap';
import { consensusOf } from '../src/guess/consensus';
import { layoutOf } from '../src/guess/layout';
import { slendernessOf } from '../src/guess/score';
import { type Candidate, search } from '../src/guess/search';
import { drawnOn, type KnownBox, spreadOut, type Usual, usualFrom } from '../src/guess/usual';
import { WEIGHTS } from '../src/guess/weights';
import { type Choice, fitChoices } from './guess-choices';
import { type Condition, openSet, outcomesOf, percent, SETS, strideFor } from './guess-sets';

const RUNS = 'bench/runs/guess';
const TARGET = 'src/guess/weights.ts';
/** How many groups, each of one class on one image, a run takes from a set under each condition. */
const GROUPS: [Condition, number][] = [
  ['plain', 18],
  ['examples', 14],
  ['off-centre', 6],
  ['third', 6],
  ['half', 6],
  ['triple', 5],
];

const {
  positionals: [data],
  values: { check, most },
} = parseArgs({
  allowPositionals: true,
  options: { check: { type: 'boolean' }, most: { type: 'string', default: 'Infinity' } },
});
await mkdir(RUNS, { recursive: true });
const earlier = await readdir(RUNS);
const shuffle = shuffler(randomLcg(1 / (earlier.length + 2)));
const rows = Object.entries(WEIGHTS).flatMap(([part, table]) =>
  Object.entries(table).map(([cue, pair]) => ({ part: part as keyof typeof WEIGHTS, cue, pair })),
);

/** Keeps the best scored and the truest candidates, and a sample that stands for the rest. */
function choiceAmong(candidates: Candidate[], truth: Box): Choice {
  const ranked = candidates
    .map((found) => ({ ...found, iou: iou(found.box, truth) }))
    .sort((a, b) => b.score - a.score);
  const sure = [...ranked.splice(0, 60), ...ranked.sort((a, b) => b.iou - a.iou).splice(0, 15)];
  const kept = [...sure, ...shuffle(ranked).slice(0, 55)];
  const inputs = new Float32Array(kept.length * rows.length * 2);
  kept.forEach(({ box, cues }, i) => {
    const slenderness = slendernessOf(box);
    rows.forEach(({ part, cue }, row) => {
      const found: Record<string, number> | Record<string, number>[] = cues[part];
      const value = Array.isArray(found) ? found[0][cue] + found[1][cue] : found[cue];
      inputs.set([value * (1 - slenderness), value * slenderness], 2 * (i * rows.length + row));
    });
  });
  const counts = kept.map((_, i) => (i < sure.length ? 1 : ranked.length / (kept.length - sure.length)));
  return { inputs, counts, ious: kept.map(({ iou }) => iou) };
}

/** Guesses a few groups of marks twice: each mark alone, and then knowing those first guesses. */
async function collect(set: string, condition: Condition, groups: number): Promise<Choice[]> {
  const { imagery, images } = await openSet(data, set, condition);
  const objects = images.flatMap((marked) =>
    marked.marks.flatMap(({ classId, truth }) => (truth ? { marked, classId } : [])),
  );
  const picks = group(shuffle(objects).slice(0, groups), ({ marked, classId }) => `${marked.image.id}/${classId}`);
  const choices: Choice[] = [];
  const guessGroups = async (usual: Usual) => {
    const known: KnownBox[] = [];
    for (const [{ marked, classId }] of picks.values()) {
      const { image, marks } = marked;
      for (const mark of spreadOut(
        marks.filter((mark) => mark.classId === classId && mark.truth),
        7,
      )) {
        const candidates = await search(imagery, image, mark, layoutOf(image.id, mark, marks, usual));
        choices.push(choiceAmong(candidates, mark.truth as Box));
        known.push({ ...consensusOf(candidates), classId, imageId: image.id });
      }
    }
    return known;
  };
  const drawn = images.flatMap(drawnOn);
  await guessGroups(usualFrom([...drawn, ...(await guessGroups(usualFrom(drawn)))]));
  return choices;
}

/** Changes WEIGHTS in place. */
function fit(bySet: Choice[][]): void {
  const weights = fitChoices(bySet, 2 * rows.length);
  rows.forEach(({ pair }, row) => pair.splice(0, 2, ...range(2).map((k) => Number(weights[2 * row + k].toFixed(2)))));
}

const runs = await Promise.all(
  earlier.map(async (name) => deserialize(await readFile(`${RUNS}/${name}`)) as Choice[][]),
);
const choicesOf = (sets: string[]) => sets.map((set) => runs.flatMap((run) => run[SETS.indexOf(set)]));

if (check) {
  for (const set of SETS) {
    const opened = await openSet(data, set, 'plain');
    fit(choicesOf(SETS.filter((other) => other !== set)));
    const outcomes = await outcomesOf(opened, strideFor(opened, Number(most)));
    console.log(`${set}, left out of the fit: mean IoU ${percent(outcomes.map(({ iou }) => iou))}`);
  }
} else {
  const run: Choice[][] = SETS.map(() => []);
  for (const [i, set] of SETS.entries()) {
    for (const [condition, groups] of GROUPS) run[i].push(...(await collect(set, condition, groups)));
  }
  await writeFile(`${RUNS}/${earlier.length}`, serialize(run));
  runs.push(run);
  fit(choicesOf(SETS));
  const [preamble] = (await readFile(TARGET, 'utf8')).split('export const');
  const source = `${preamble}export const WEIGHTS = ${JSON.stringify(WEIGHTS).replaceAll('{', '{\n')};`;
  await writeFile(TARGET, await format(source, { ...(await resolveConfig(TARGET)), filepath: TARGET }));
}
