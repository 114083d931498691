/** Candidate boxes whose sides follow straight edges of a chip. These find objects that touch others of their colour. */
import { range } from 'd3-array';
import { type Box, fromBoxFrame } from '../geometry/box';
import type { Chip } from './chip';
import { MIDDLE, pixelAt } from './grid';

/** Sides are sought up to this many pixels from the click. */
const REACH = 34;
const LINES = 2 * REACH + 1;
/** Half-lengths over which the long sides are sought. */
const HALF_LENGTHS = [14, 24];
/** Boxes of other lengths are left to other chips. */
const [SHORTEST, LONGEST] = [20, 56];
/** As a share of the distance between two sides. */
const MOST_OFF_CENTRE = 0.28;

/** Two opposite sides, as signed distances from the click. */
type Sides = readonly [number, number];

/** In the chip's pixels. */
export function rectangleBoxes(chip: Chip): Box[] {
  return chip.angles.flatMap((angle) => {
    const [rows, columns] = [angle, angle - Math.PI / 2].map((turn) => lineSums(chip, turn));
    const frame = { cx: MIDDLE, cy: MIDDLE, w: 0, h: 0, angle };
    const boxBetween = ([top, bottom]: Sides, [left, right]: Sides): Box => {
      const { x, y } = fromBoxFrame(frame, { x: (left + right) / 2, y: (top + bottom) / 2 });
      return { cx: x, cy: y, w: right - left, h: bottom - top, angle };
    };
    // Columns run upward, against the order of the rows.
    return [
      ...flanksIn(rows).flatMap(([top, bottom]) =>
        endsIn(columns, [-bottom, -top]).map((ends) => boxBetween([top, bottom], ends)),
      ),
      ...flanksIn(columns).flatMap((flanks) => endsIn(rows, flanks).map((ends) => boxBetween(ends, flanks))),
    ];
  });
}

const flanksIn = (sums: Float32Array): Sides[] =>
  HALF_LENGTHS.flatMap((half) => bestSides(sums, [-half, half], 3, 1.5 * half));

const endsIn = (sums: Float32Array, flanks: Sides): Sides[] =>
  bestSides(sums, flanks, Math.max(SHORTEST, flanks[1] - flanks[0]), LONGEST);

/** For each line parallel to `angle`, the running sum along it of edges that follow it, less those that cross it. */
function lineSums({ edgeX, edgeY }: Chip, angle: number): Float32Array {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const sums = new Float32Array(LINES * LINES);
  for (let v = -REACH, n = 0; v <= REACH; v++) {
    for (let u = -REACH, total = 0; u <= REACH; u++) {
      const i = pixelAt(MIDDLE + u * cos - v * sin, MIDDLE + u * sin + v * cos);
      total += Math.abs(edgeY[i] * cos - edgeX[i] * sin) - 0.5 * Math.abs(edgeX[i] * cos + edgeY[i] * sin);
      sums[n++] = total;
    }
  }
  return sums;
}

/** The three pairs of lines, one each side of the click and about as far from it, that hold most edge in a stretch. */
function bestSides(sums: Float32Array, [from, to]: Sides, narrowest: number, widest: number): Sides[] {
  const support = range(LINES).map(
    (line) => (sums[line * LINES + to + REACH] - sums[line * LINES + from + REACH]) / (to - from),
  );
  const peaks = range(1, LINES - 1).filter(
    (line) => support[line] > support[line - 1] && support[line] >= support[line + 1],
  );
  const pairs: { sides: Sides; merit: number }[] = [];
  for (const low of peaks.filter((line) => line < REACH)) {
    for (const high of peaks) {
      const width = high - low;
      if (high <= REACH || width < narrowest || width > widest) continue;
      const offCentre = Math.abs((low + high) / 2 - REACH) / width;
      const merit = support[low] + support[high] - 6 * offCentre ** 2;
      if (offCentre < MOST_OFF_CENTRE) pairs.push({ sides: [low - REACH, high - REACH], merit });
    }
  }
  return pairs
    .sort((a, b) => b.merit - a.merit)
    .slice(0, 3)
    .map(({ sides }) => sides);
}
