/** Data sets for the guess's benches: DATA/<set>/train, with images/, labelTxt/, examples/ and clicks.csv. */
import { existsSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { group, mean, sum } from 'd3-array';
import { randomLcg } from 'd3-random';
import sharp from 'sharp';
import { nodeHost } from '../src/cli/host';
import { openImages } from '../src/cli/images';
import { scaling, transformBox, transformPoint } from '../src/geometry/affine';
import { boundsOf, type Box, boxContains, centreOf } from '../src/geometry/box';
import { iou } from '../src/geometry/overlap';
import { smallestBox } from '../src/geometry/polygon';
import { guessAll, type Mark, type MarkedImage } from '../src/guess/guess';
import type { Imagery } from '../src/imagery/imagery';
import { createImagery } from '../src/imagery/open';

export const SETS = ['dota', 'nwpu-vhr10', 'hit-uav', 'ucas-aod', 'hrsc2016'];
export const CONDITIONS = ['plain', 'examples', 'upright', 'off-centre', 'third', 'bare', 'half', 'triple'] as const;
export type Condition = (typeof CONDITIONS)[number];

export interface TrueMark extends Mark {
  /** Absent for objects that are not scored: difficult ones, the examples, and bare ground. */
  truth?: Box;
}

export interface TrueImage extends MarkedImage {
  marks: TrueMark[];
}

export interface DataSet {
  imagery: Imagery;
  images: TrueImage[];
}

const rowsOf = (path: string, separator: string) =>
  (existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [])
    .filter(Boolean)
    .map((line) => line.trim().split(separator));

/** Objects cut by a tile's edge (difficult 2) have no click, and are left out. */
const boxesIn = (path: string) =>
  rowsOf(path, ' ')
    .filter((row) => row[9] !== '2')
    .map((row) => ({
      box: smallestBox([0, 2, 4, 6].map((i) => ({ x: Number(row[i]), y: Number(row[i + 1]) }))),
      classId: row[8],
      difficult: row[9] !== '0',
    }));

export async function openSet(data: string, set: string, condition: Condition): Promise<DataSet> {
  const folder = join(data, set, 'train');
  const { project, sourceOf } = await openImages(join(folder, 'images'));
  const clicks = group(rowsOf(join(folder, 'clicks.csv'), ','), ([name]) => name);
  const zoom = condition === 'half' ? 0.5 : condition === 'triple' ? 3 : 1;
  const random = randomLcg(0.5);
  const images = project.images().map((record): TrueImage => {
    const [objects, examples] = ['labelTxt', 'examples'].map((labels) =>
      boxesIn(join(folder, labels, `${parse(record.name).name}.txt`)),
    );
    const image = { ...record, width: Math.round(record.width * zoom), height: Math.round(record.height * zoom) };
    const marks = (clicks.get(record.name) ?? []).flatMap(([, x, y, classId], i): TrueMark[] => {
      const truth = transformBox(scaling(zoom), objects[i].box);
      const click = transformPoint(scaling(zoom), { x: Number(x), y: Number(y) });
      const isExample = examples.some(({ box }) => iou(box, objects[i].box) > 0.98);
      const mark = { click, classId, truth: isExample || objects[i].difficult ? undefined : truth };
      if (condition === 'examples' && isExample) return [];
      if (condition === 'upright') return [{ ...mark, click: centreOf(truth), upright: boundsOf(truth) }];
      if (condition === 'off-centre')
        return [{ ...mark, click: { x: 2 * click.x - truth.cx, y: 2 * click.y - truth.cy } }];
      if (condition === 'third') return random() < 1 / 3 ? [mark] : [];
      if (condition !== 'bare' || random() > 0.05) return [mark];
      const stray = { x: random() * image.width, y: random() * image.height };
      return objects.some(({ box }) => boxContains(box, stray)) ? [mark] : [mark, { click: stray, classId }];
    });
    return { image, marks, drawn: condition === 'examples' ? examples : [] };
  });
  const decodeImage = async (bytes: Uint8Array<ArrayBuffer>) => resized(bytes, zoom);
  return { imagery: createImagery({ ...nodeHost, decodeImage }, sourceOf), images };
}

async function resized(bytes: Uint8Array, zoom: number) {
  const size = await sharp(bytes).metadata();
  const [width, height] = [size.width, size.height].map((side) => Math.round(side * zoom));
  const data = await sharp(bytes)
    .resize(width, height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer();
  return { width, height, data: new Uint8ClampedArray(data) };
}

/** Taking every so many images leaves about `most` marks. */
export const strideFor = ({ images }: DataSet, most: number): number =>
  Math.ceil(sum(images, ({ marks }) => marks.length) / most) || 1;

/** Guesses the marks of every `stride`-th image; the others lend only their drawn boxes. */
export async function outcomesOf({ imagery, images }: DataSet, stride: number) {
  const chosen = images.map((marked, i) => (i % stride ? { ...marked, marks: [] } : marked));
  const outcomes: { mark: TrueMark; iou: number; doubt: number }[] = [];
  let next = 0;
  for await (const { guesses } of guessAll(imagery, chosen)) {
    chosen[next++].marks.forEach((mark, i) => {
      if (mark.truth) outcomes.push({ mark, iou: iou(guesses[i].box, mark.truth), doubt: guesses[i].doubt });
    });
  }
  return outcomes;
}

export const percent = (shares: number[]): string => (100 * (mean(shares) ?? NaN)).toFixed(1);
