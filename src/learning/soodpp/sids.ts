/** SIDS, simple instance-aware dense sampling: the cells at which the student is compared with the teacher. */
import { range } from 'd3-array';
import type { Random } from '../random';
import type { Detection } from '../results';
import { bestLogit, sigmoid } from './cells';
import { CROP_CELLS, IOU } from './network';
import type { Alignment } from './alignment';
import type { DetectorSettings } from './settings';
import { cellsOf } from './targets';

/** The most cells of a step. The transport plan is this many squared. */
export const MOST_CELLS = 256;

/** Dense Teacher's share of cells. */
const TOP_SHARE = 0.03;

export interface Sampling {
  /** For each crop, in its pixels. */
  pseudoLabels: Detection[][];
  /** Numbered through all the crops. */
  cells: { cell: number; hard: boolean }[];
}

/** A crop as the teacher saw it. */
export interface Seen {
  pseudoLabels: Detection[];
  alignment: Pick<Alignment, 'rowAt'>;
}

export function sampleCells(crops: Seen[], settings: DetectorSettings, random: Random): Sampling {
  const perCrop = CROP_CELLS ** 2;
  const rows = crops.flatMap(({ alignment }) => range(perCrop).map((cell) => alignment.rowAt(cell)));
  const all = range(rows.length).filter((cell) => rows[cell]);
  const rowOf = (cell: number) => rows[cell] as Float32Array;
  const pseudoLabels = crops.map((crop) => crop.pseudoLabels);
  const best = (cells: number[], logitOf: (cell: number) => number, count: number) =>
    cells
      .map((cell) => ({ cell, logit: logitOf(cell) }))
      .sort((a, b) => b.logit - a.logit)
      .slice(0, count)
      .map(({ cell }) => cell);

  if (settings['top-cells']) {
    const top = best(all, (cell) => bestLogit(rowOf(cell)), TOP_SHARE * all.length);
    return { pseudoLabels, cells: top.map((cell) => ({ cell, hard: false })) };
  }

  const covered = new Set(
    pseudoLabels.flatMap((found, crop) =>
      found.flatMap(({ box }) => cellsOf(box).map((cell) => crop * perCrop + cell)).filter((cell) => rows[cell]),
    ),
  );
  const easy = random
    .shuffle([...covered])
    .slice(0, Math.min(Math.ceil(settings.fraction * covered.size), 0.75 * MOST_CELLS));
  const iouOf = (cell: number) => rowOf(cell)[IOU];
  const suspects = settings.sids
    ? all.filter((cell) => !covered.has(cell) && sigmoid(iouOf(cell)) > settings['hard-iou'])
    : [];
  const hard = best(suspects, iouOf, MOST_CELLS - easy.length);
  // In reading order, so that neighbours lie near the diagonal of the plan.
  const cells = [...easy.map((cell) => ({ cell, hard: false })), ...hard.map((cell) => ({ cell, hard: true }))];
  return { pseudoLabels, cells: cells.sort((a, b) => a.cell - b.cell) };
}
