/** One large scene, made of DOTA tiles, of which a twentieth is finished as drawn areas. The rest is scored. */
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import sharp from 'sharp';
import { Random } from '../../src/learning/random';
import { linesOf } from './clicks';
import { trainAndScore } from './detecting';
import { type Bench, printTable, saved } from './runs';

const TILE = 1024;
const ACROSS = 10;
const FINISHED_EVERY = 20;

/** Writes `images`, `labelTxt`, and the user's `given` labels and finished `areas`. */
async function writeScene(split: string, folder: string): Promise<void> {
  const whole: string[] = [];
  for (const name of readdirSync(join(split, 'images'))) {
    const { width, height } = await sharp(join(split, 'images', name)).metadata();
    if (width === TILE && height === TILE) whole.push(name);
  }
  const tiles = new Random(1)
    .shuffle(whole)
    .slice(0, ACROSS ** 2)
    .map((name, i) => ({
      input: join(split, 'images', name),
      left: TILE * (i % ACROSS),
      top: TILE * Math.floor(i / ACROSS),
      objects: linesOf(join(split, 'labelTxt', `${parse(name).name}.txt`))
        .filter(Boolean)
        .map((line) => line.split(' ')),
      finished: i % FINISHED_EVERY === 0,
    }));
  type Tile = (typeof tiles)[number];
  const lineOf = ({ left, top }: Tile, fields: (string | number)[], difficult = fields[9]) =>
    [...fields.slice(0, 8).map((number, i) => Number(number) + (i % 2 ? top : left)), fields[8], difficult].join(' ');
  const finished = tiles.filter((tile) => tile.finished);
  const files = {
    // What was given away is marked difficult, so the scorer ignores it.
    labelTxt: tiles.flatMap((tile) =>
      tile.objects.map((fields) => lineOf(tile, fields, tile.finished ? 1 : undefined)),
    ),
    given: finished.flatMap((tile) => tile.objects.map((fields) => lineOf(tile, fields))),
    areas: finished.map((tile) => lineOf(tile, [0, 0, TILE, 0, TILE, TILE, 0, TILE, 'area', 0])),
  };
  for (const name of ['images', ...Object.keys(files)]) mkdirSync(join(folder, name));
  for (const [name, lines] of Object.entries(files)) writeFileSync(join(folder, name, 'scene.txt'), lines.join('\n'));
  await sharp({ create: { width: ACROSS * TILE, height: ACROSS * TILE, channels: 3, background: 'black' } })
    .composite(tiles.map(({ input, left, top }) => ({ input, left, top })))
    .removeAlpha()
    .tiff({ tile: true, pyramid: true, compression: 'none' })
    .toFile(join(folder, 'images', 'scene.tif'));
}

export async function sceneTable(bench: Bench): Promise<void> {
  const rows = [];
  for (const effort of ['quick', 'normal']) {
    const run = await saved(bench, `scene-${effort}`, async (folder) => {
      await writeScene(join(bench.data, 'dota', 'train'), folder);
      const labels = ['--labels', join(folder, 'given'), '--finished', join(folder, 'areas', 'scene.txt')];
      return trainAndScore(bench, folder, folder, folder, [...labels, '--effort', effort]);
    });
    rows.push([
      effort,
      run?.mAP50,
      Object.entries(run?.classes ?? {})
        .map(([name, ap]) => `${name} ${ap.toFixed(0)}`)
        .join(', '),
    ]);
  }
  printTable('One scene', ['Effort', 'mAP50', 'AP by class'], rows);
}
