/** Candidate boxes whose sides follow straight edges of a chip. These find objects that touch others of their colour. */
import { range } from 'd3-array';
import { type Box, fromBoxFrame } from '../geometry/box';
import { type Chip, pixelAt, SIDE } from './chip';

const MIDDLE = SIDE / 2;
/** Sides are sought up to this many pixels from the click. */
const REACH = 34;
const LINES = 2 * REACH + 1;
const ANGLE_BINS = 45;
/** Half-lengths over which the first two sides are sought. Each wider chip doubles them. */
const HALF_LENGTHS = [14, 24];

/** Two opposite sides, as signed distances from the click. */
type Sides = readonly [number, number];

/** In the chip's pixels. */
export function rectangleBoxes(chip: Chip): Box[] {
  return mainAngles(chip).flatMap((angle) => {
    const turned = [angle, angle + Math.PI / 2].map((turn) => ({ angle: turn, lines: lineSums(chip, turn) }));
    return turned.flatMap(({ angle, lines }, i) => {
      const frame = { cx: MIDDLE, cy: MIDDLE, w: 0, h: 0, angle };
      const across = turned[1 - i].lines;
      return HALF_LENGTHS.flatMap((half) => bestSides(lines, [-half, half], 3, 1.5 * half, 3)).flatMap(
        ([top, bottom]) => {
          // The other frame is a quarter turn away, so one of its axes runs backwards.
          const extent: Sides = i ? [-bottom, -top] : [top, bottom];
          return bestSides(across, extent, Math.max(20, bottom - top), 56, 3).map(([from, to]) => {
            const { x, y } = fromBoxFrame(frame, { x: ((i ? 1 : -1) * (from + to)) / 2, y: (top + bottom) / 2 });
            return { cx: x, cy: y, w: to - from, h: bottom - top, angle };
          });
        },
      );
    });
  });
}

/** The two commonest directions of edges near the click, within a quarter turn. */
export function mainAngles({ edgeX, edgeY }: Chip): number[] {
  const votes = new Float32Array(ANGLE_BINS);
  const radius = 24;
  for (let y = -radius; y < radius; y++) {
    for (let x = -radius + (y & 1); x < radius; x += 2) {
      const nearness = 1 - Math.sqrt(x * x + y * y) / radius;
      if (nearness <= 0) continue;
      const i = pixelAt(MIDDLE + x, MIDDLE + y);
      const quarters = Math.atan2(edgeY[i], edgeX[i]) / (Math.PI / 2) + 2;
      votes[Math.round(quarters * ANGLE_BINS) % ANGLE_BINS] += nearness * (edgeX[i] ** 2 + edgeY[i] ** 2);
    }
  }
  const at = (values: Float32Array, bin: number) => values[(bin + ANGLE_BINS) % ANGLE_BINS];
  const blur = (values: Float32Array) => values.map((value, bin) => at(values, bin - 1) + value + at(values, bin + 1));
  const smooth = blur(blur(votes));
  return range(ANGLE_BINS)
    .filter((bin) => smooth[bin] > at(smooth, bin - 1) && smooth[bin] >= at(smooth, bin + 1))
    .sort((a, b) => smooth[b] - smooth[a])
    .slice(0, 2)
    .map((bin) => (bin * Math.PI) / 2 / ANGLE_BINS);
}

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

/** The pairs of lines, one each side of the click and about as far from it, that hold most edge within `extent`. */
function bestSides(sums: Float32Array, [from, to]: Sides, narrowest: number, widest: number, count: number): Sides[] {
  const support = (v: number) =>
    (sums[(v + REACH) * LINES + to + REACH] - sums[(v + REACH) * LINES + from + REACH]) / (to - from);
  const peaks = range(1 - REACH, REACH).filter((v) => support(v) > support(v - 1) && support(v) >= support(v + 1));
  const pairs: { sides: Sides; merit: number }[] = [];
  for (const low of peaks) {
    for (const high of peaks) {
      const width = high - low;
      if (low >= 0 || high <= 0 || width < narrowest || width > widest) continue;
      const offCentre = Math.abs(low + high) / 2 / width;
      if (offCentre < 0.28)
        pairs.push({ sides: [low, high], merit: support(low) + support(high) - 6 * offCentre ** 2 });
    }
  }
  return pairs
    .sort((a, b) => b.merit - a.merit)
    .slice(0, count)
    .map(({ sides }) => sides);
}
