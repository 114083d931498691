/**
 * The detector has one level, and looks at a pyramid of the image instead (as in SNIP, Singh and Davis 2018).
 * Each object is learnt and found at the scale that brings it nearest to one working size.
 */
import { groups, max, min, quantile, range } from 'd3-array';
import type { Box } from '../../geometry/box';
import type { Pixels } from '../../host/host';

/** In network pixels, by `sizeOf`. */
export const WORKING_SIZE = 30;
/** Between neighbouring scales. */
const STEP = 3;
/** Enlarging further adds no detail, and costs its square. */
const MOST_SCALE = 2;
/** A scale answers for objects within this factor of the working size, so neighbouring scales overlap. */
export const REACH = 2.1;

/** Leans to the long side, which must fit in the network's view, but lets a thin box stay wider than a cell. */
export const LONG_SIDE_POWER = 0.75;
export const sizeOf = ({ w, h }: Box): number =>
  Math.max(w, h) ** LONG_SIDE_POWER * Math.min(w, h) ** (1 - LONG_SIDE_POWER);

/** The fewest scales, finest first, that cover the middle 80% of every class. */
export function workingScales(objects: readonly { className: string; size: number }[]): number[] {
  const classes = groups(objects, ({ className }) => className).map(([, ofClass]) => ofClass.map(({ size }) => size));
  const smallest = Math.max(
    min(classes, (sizes) => quantile(sizes, 0.1)) ?? 1,
    WORKING_SIZE / MOST_SCALE / Math.sqrt(STEP),
  );
  const largest = Math.max(max(classes, (sizes) => quantile(sizes, 0.9)) ?? 1, smallest);
  const count = Math.max(1, Math.ceil(Math.log(largest / smallest) / Math.log(STEP)));
  const step = (largest / smallest) ** (1 / count);
  return range(count).map((level) => Math.min(MOST_SCALE, WORKING_SIZE / (smallest * step ** (level + 0.5))));
}

/** The level whose scale brings an object of this size, in image pixels, nearest to the working size. */
export function levelFor(size: number, scales: readonly number[]): number {
  const misfits = scales.map((scale) => Math.abs(Math.log((size * scale) / WORKING_SIZE)));
  return misfits.indexOf(Math.min(...misfits));
}

/** Whether a level answers for a box in its own pixels. The outermost levels also take all that lies beyond them. */
export function answersFor(level: number, levels: number, box: Box, slack = 1): boolean {
  const size = sizeOf(box) / WORKING_SIZE;
  return (size * slack >= 1 / REACH || level === 0) && (size / slack <= REACH || level === levels - 1);
}

/** Scaling hides how large things are, which tells a car from a bicycle. The fourth channel gives the level instead. */
export const levelMark = (level: number, levels: number): number => Math.round((255 * (level + 1)) / levels);

export function markLevel({ data }: Pixels, level: number, levels: number): void {
  const mark = levelMark(level, levels);
  if (mark < 255) for (let at = 3; at < data.length; at += 4) data[at] &&= mark;
}
