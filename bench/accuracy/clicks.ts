/** A data set's clicks with their true boxes, and a labeller's run on any alteration of them. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { groups, mean } from 'd3-array';
import { openLabelledImages } from '../../src/cli/job-inputs';
import { type Box, cornersOf } from '../../src/geometry/box';
import { iou } from '../../src/geometry/overlap';
import type { Point } from '../../src/geometry/point';
import { smallestBox } from '../../src/geometry/polygon';
import { boxOf } from '../../src/project/objects';
import { type Bench, pinbox } from './runs';

export interface Click extends Point {
  /** Its row in the set's `clicks.csv`. A click on bare ground has neither this nor a true box. */
  row?: number;
  image: string;
  className: string;
  truth?: Box;
}

export interface Outcome {
  row: number;
  iou: number;
  doubt: number;
}

export const linesOf = (file: string) => readFileSync(file, 'utf8').trim().split(/\r?\n/);

export function clicksOf(bench: Bench, set: string): Click[] {
  const split = join(bench.data, set, 'train');
  const rows = linesOf(join(split, 'clicks.csv'))
    .slice(1)
    .map((line, row) => ({ row, fields: line.split(',') }));
  return groups(rows, ({ fields }) => fields[0]).flatMap(([image, here]) => {
    // Objects that a tile's edge cuts, marked 2, have no click.
    const truths = linesOf(join(split, 'labelTxt', `${parse(image).name}.txt`))
      .map((line) => line.split(' '))
      .filter((fields) => fields[9] !== '2')
      .map((fields) => smallestBox([0, 2, 4, 6].map((i) => ({ x: Number(fields[i]), y: Number(fields[i + 1]) }))));
    return here.map(({ row, fields }, i) => ({
      row,
      image,
      x: Number(fields[1]),
      y: Number(fields[2]),
      className: fields[3],
      truth: truths[i],
    }));
  });
}

/** How well the boxes written to `boxes` answer `clicks`. */
export async function outcomesIn(images: string, boxes: string, clicks: Click[]): Promise<Outcome[]> {
  const { project } = await openLabelledImages(images, { labels: [boxes] });
  return groups(clicks, ({ image }) => image).flatMap(([image, here]) =>
    project.objectsOn(image).flatMap((object, i) => {
      const [{ row, truth }, answer] = [here[i], boxOf(project, object)];
      return row !== undefined && truth && answer && !object.box
        ? { row, iou: iou(answer.box, truth), doubt: answer.doubt }
        : [];
    }),
  );
}

export const clicksCsv = (clicks: Click[]): string =>
  ['image,x,y,class', ...clicks.map(({ image, x, y, className }) => [image, x, y, className].join())].join('\n');

export interface Labelling {
  images: string;
  clicks: Click[];
  /** Those whose true box is given away. They get no outcome. */
  drawn?: Click[];
  flags: string[];
}

export function labelClicks(
  bench: Bench,
  folder: string,
  { images, clicks, drawn = [], flags }: Labelling,
): Promise<Outcome[]> {
  const [csv, given, boxes] = ['clicks.csv', 'drawn', 'boxes'].map((name) => join(folder, name));
  writeFileSync(csv, clicksCsv(clicks));
  mkdirSync(given);
  for (const [image, here] of groups(drawn, (click) => click.image)) {
    const line = ({ truth, className }: Click) =>
      `${cornersOf(truth as Box)
        .flatMap(({ x, y }) => [x, y])
        .join(' ')} ${className} 0\n`;
    writeFileSync(join(given, `${parse(image).name}.txt`), here.map(line).join(''));
  }
  pinbox(bench, 'label', images, '--labels', csv, ...(drawn.length ? [given] : []), '--out', boxes, ...flags);
  return outcomesIn(images, boxes, clicks);
}

/** In percent, over the objects that `among` has too. */
export function meanIou(outcomes: Outcome[] | undefined, among = outcomes): number | undefined {
  const rows = new Set(among?.map(({ row }) => row));
  return mean(outcomes?.filter(({ row }) => rows.has(row)) ?? [], (outcome) => 100 * outcome.iou);
}
