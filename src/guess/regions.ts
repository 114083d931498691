/** Candidate boxes round patches of a chip that differ from their ground. These find shapes with no straight sides. */
import { greatest, range } from 'd3-array';
import type { Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import { boxAround, convexHull, smallestBox } from '../geometry/polygon';
import type { Chip } from './chip';
import type { Colour } from './colour';
import { AREA, MIDDLE, pixelAt, SIDE } from './grid';

/** A patch is grown from these pixels, since the click itself may have hit a window or a hatch. */
const SEEDS = [-3, 0, 3].flatMap((y) => [-3, 0, 3].map((x) => pixelAt(MIDDLE + x, MIDDLE + y)));
const AXES = range(0, Math.PI, Math.PI / 36);
const FEWEST_PIXELS = 40;

interface Region {
  pixels: number[];
  holds: Uint8Array;
}

/** In the chip's pixels. */
export function regionBoxes({ standout, colour }: Chip): Box[] {
  const [light] = colour;
  const dark = new Float32Array(AREA);
  for (let i = 0; i < AREA; i++) dark[i] = -light[i];
  // Each map, with the levels at which it is cut.
  const levelled: [Float32Array, number[]][] = [
    [standout, [0.1, 0.25, 0.45, 0.65]],
    [light, [0.2, 0.7, 1.3]],
    [dark, [0.3, 1]],
    [likenessToMiddle(colour), [-1.2, -0.6]],
  ];
  return levelled.flatMap(([map, levels]) =>
    levels.flatMap((level) => {
      const region = grow(map, level);
      if (!region) return [];
      const hull = convexHull(outlineOf(region));
      return [smallestBox(hull), boxAround(hull, mirrorAxisOf(region))];
    }),
  );
}

function likenessToMiddle(colour: Colour): Float32Array {
  const likeness = new Float32Array(AREA);
  for (const channel of colour) {
    const middle = SEEDS.reduce((total, i) => total + channel[i], 0) / SEEDS.length;
    for (let i = 0; i < AREA; i++) likeness[i] -= Math.abs(channel[i] - middle);
  }
  return likeness;
}

/** The pixels above `level` that join the middle. A patch that reaches the rim is left to a wider chip. */
function grow(map: Float32Array, level: number): Region | undefined {
  const holds = new Uint8Array(AREA);
  const pixels: number[] = [];
  const visit = (i: number) => {
    if (holds[i] || map[i] <= level) return;
    holds[i] = 1;
    pixels.push(i);
  };
  SEEDS.forEach(visit);
  for (let next = 0; next < pixels.length; next++) {
    const i = pixels[next];
    const column = i % SIDE;
    if (i < 2 * SIDE || i >= AREA - 2 * SIDE || column < 2 || column >= SIDE - 2) return undefined;
    visit(i - 1);
    visit(i + 1);
    visit(i - SIDE);
    visit(i + SIDE);
  }
  return pixels.length < FEWEST_PIXELS ? undefined : { pixels, holds };
}

/** The two ends of each row. */
function outlineOf({ holds }: Region): Point[] {
  const outline: Point[] = [];
  for (let y = 0; y < SIDE; y++) {
    const row = holds.subarray(y * SIDE, (y + 1) * SIDE);
    const first = row.indexOf(1);
    if (first >= 0) outline.push({ x: first, y: y + 0.5 }, { x: row.lastIndexOf(1) + 1, y: y + 0.5 });
  }
  return outline;
}

/** The angle of the line through the centroid about which the patch is most nearly its own mirror image. */
function mirrorAxisOf({ pixels, holds }: Region): number {
  const points = range(0, pixels.length, Math.ceil(pixels.length / 100)).map((n) => ({
    x: (pixels[n] % SIDE) + 0.5,
    y: Math.floor(pixels[n] / SIDE) + 0.5,
  }));
  const cx = pixels.reduce((total, i) => total + (i % SIDE), 0) / pixels.length + 0.5;
  const cy = pixels.reduce((total, i) => total + Math.floor(i / SIDE), 0) / pixels.length + 0.5;
  const matches = (angle: number) => {
    const cos = Math.cos(2 * angle);
    const sin = Math.sin(2 * angle);
    let count = 0;
    for (const { x, y } of points) {
      count += holds[pixelAt(cx + (x - cx) * cos + (y - cy) * sin, cy + (x - cx) * sin - (y - cy) * cos)];
    }
    return count;
  };
  return greatest(AXES, matches) ?? 0;
}
