/** Fit as people really use it: careless clicks, a first sitting, and a round of fixes. All at quick effort. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { groups, range } from 'd3-array';
import sharp from 'sharp';
import { scaling, transformBox } from '../../src/geometry/affine';
import { type Box, boxContains } from '../../src/geometry/box';
import { Random } from '../../src/learning/random';
import { type Click, clicksOf, labelClicks, type Labelling, meanIou } from './clicks';
import { type Bench, type Cell, printTable, saved } from './runs';

const SETS = ['ucas-aod', 'hit-uav'];
const QUICK = ['--effort', 'quick'];

type Alteration = (run: Labelling, folder: string) => Partial<Labelling> | Promise<Partial<Labelling>>;

const resized =
  (factor: number): Alteration =>
  async ({ images, clicks }, folder) => {
    const copies = join(folder, 'images');
    mkdirSync(copies);
    for (const image of new Set(clicks.map((click) => click.image))) {
      const picture = sharp(join(images, image));
      await picture
        .resize(Math.round(factor * (await picture.metadata()).width))
        .jpeg({ quality: 95 })
        .toFile(join(copies, image));
    }
    const scaled = (click: Click) => ({
      ...click,
      x: factor * click.x,
      y: factor * click.y,
      truth: transformBox(scaling(factor), click.truth as Box),
    });
    return { images: copies, clicks: clicks.map(scaled) };
  };

const ALTERATIONS: Record<string, Alteration> = {
  'twice-as-far-off': ({ clicks }) => ({
    clicks: clicks.map((click) => ({
      ...click,
      x: 2 * click.x - (click.truth as Box).cx,
      y: 2 * click.y - (click.truth as Box).cy,
    })),
  }),
  'a-third-clicked': ({ clicks }) => ({ clicks: clicks.filter((_, i) => i % 3 === 0) }),
  async 'some-on-bare-ground'({ images, clicks }) {
    const random = new Random(1);
    const strays: Click[] = [];
    while (strays.length < (clicks.length * 5) / 95) {
      const { image, className } = random.pick(clicks);
      const { width, height } = await sharp(join(images, image)).metadata();
      const stray = { image, className, x: random.between(0, width), y: random.between(0, height) };
      if (!clicks.some((click) => click.image === image && boxContains(click.truth as Box, stray))) strays.push(stray);
    }
    return { clicks: [...clicks, ...strays] };
  },
  'half-size': resized(0.5),
  'triple-size': resized(3),
};

const SITTINGS = 3;
const SITTING_CLICKS = 20;
const FIXES = 20;

export async function clickingTables(bench: Bench): Promise<void> {
  const [careless, sittings, fixes]: Cell[][][] = [[], [], []];
  for (const set of SETS) {
    const usual = { images: join(bench.data, set, 'train', 'images'), clicks: clicksOf(bench, set), flags: QUICK };
    const run = (name: string, alter: Alteration) =>
      saved(bench, `clicking-${set}-${name}`, async (folder) =>
        labelClicks(bench, folder, { ...usual, ...(await alter(usual, folder)) }),
      );

    const model = join(bench.runs, `clicking-${set}-unaltered`, 'labeller.pinbox');
    const unaltered = await run('unaltered', () => ({ flags: [...QUICK, '--save-model', model] }));
    for (const [name, alter] of Object.entries(ALTERATIONS)) {
      const altered = await run(name, alter);
      careless.push([set, name, meanIou(unaltered, altered ?? []), meanIou(altered)]);
    }

    // Each sitting takes the two fullest images that are left, and draws the box of its first click.
    const byImage = groups(usual.clicks, ({ image }) => image).sort((a, b) => b[1].length - a[1].length);
    const tries = [[], [], []] as Awaited<ReturnType<typeof labelClicks>>[];
    for (const sitting of range(SITTINGS)) {
      const clicks = byImage
        .slice(2 * sitting, 2 * sitting + 2)
        .flatMap(([, here]) => here)
        .slice(0, SITTING_CLICKS);
      const ways = { guess: { flags: ['--method', 'guess'] }, fit: {}, 'fit-one-box': { drawn: [clicks[0]] } };
      for (const [i, [name, way]] of Object.entries(ways).entries()) {
        tries[i].push(...((await run(`sitting-${sitting}-${name}`, () => ({ clicks, ...way }))) ?? []));
      }
    }
    sittings.push([set, ...tries.map((outcomes) => meanIou(outcomes, tries[2]))]);

    if (!unaltered) continue;
    const doubtful = new Set(
      unaltered
        .toSorted((a, b) => b.doubt - a.doubt)
        .slice(0, FIXES)
        .map(({ row }) => row),
    );
    const drawn = usual.clicks.filter(({ row }) => doubtful.has(row as number));
    const flags = [...QUICK, '--from', model];
    const [without, fixed] = [
      await run('resumed', () => ({ flags })),
      await run('resumed-with-fixes', () => ({ flags, drawn })),
    ];
    fixes.push([set, meanIou(without, fixed ?? []), meanIou(fixed)]);
  }
  printTable('Real clicking', ['Set', 'Alteration', 'The same objects, unaltered', 'Altered'], careless);
  printTable('A first sitting', ['Set', 'Guess', 'Fit', 'Fit with one drawn box'], sittings);
  printTable('Fixes', ['Set', 'Resumed', 'Resumed with 20 fixes'], fixes);
}
