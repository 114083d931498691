/** Copies the pixels of one box into another, so that the seam hardly shows. Boxes are in their own picture's pixels. */
import { median, range } from 'd3-array';
import { boundsOf, type Box, fromBoxFrame, toBoxFrame } from '../../geometry/box';
import { sharedArea } from '../../geometry/overlap';
import { clamp, type Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import { placeOfData } from '../sampling/patch';

/** Part of a square picture. */
export interface Piece {
  pixels: Pixels;
  box: Box;
}

/** In pixels: ground this near a box goes with it, fading out. */
const FRINGE = 2.5;

/** The copy's colours move by this share of the difference between the ground round it there and here. */
const COLOUR_MATCH = 0.8;

const RIM_POINTS = 24;

/** The fourth channel stays as it is, and so do pixels with no data and those in the `spared` boxes. */
export function blend(from: Piece, to: Piece, spared: readonly Box[]): void {
  const [source, { data, width: side }, box] = [from.pixels.data, to.pixels, to.box];
  const grown = { ...box, w: box.w + 2 * FRINGE, h: box.h + 2 * FRINGE };
  const near = spared.filter((other) => sharedArea(other, grown));
  const [there, here] = [from, to].map(rimColour);
  const shift = here.map((level, channel) => (level - there[channel]) * COLOUR_MATCH || 0);
  const { x, y, width, height } = boundsOf(grown);
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) => clamp(Math.round(edge), 0, side));

  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const point = { x: column + 0.5, y: row + 0.5 };
      const offset = toBoxFrame(box, point);
      const share = clamp(1 - beyond(box, offset) / FRINGE, 0, 1);
      const at = 4 * (row * side + column);
      if (!share || !data[at + 3] || near.some((other) => beyond(other, toBoxFrame(other, point)) < 0)) continue;

      const read = fromBoxFrame(from.box, { x: (offset.x * from.box.w) / box.w, y: (offset.y * from.box.h) / box.h });
      const [u, v] = [read.x, read.y].map((place) => clamp(place - 0.5, 0, from.pixels.width - 1.001));
      const first = 4 * (Math.floor(v) * from.pixels.width + Math.floor(u));
      const along = (i: number) => source[i] + (source[i + 4] - source[i]) * (u % 1);
      for (let channel = 0; channel < 3; channel++) {
        const [upper, lower] = [along(first + channel), along(first + channel + 4 * from.pixels.width)];
        data[at + channel] += (upper + (lower - upper) * (v % 1) + shift[channel] - data[at + channel]) * share;
      }
    }
  }
}

/** How far outside the box a point of its frame lies. */
const beyond = ({ w, h }: Box, { x, y }: Point) => Math.max(Math.abs(x) - w / 2, Math.abs(y) - h / 2);

/** The median red, green and blue just outside the box. Not a number where there is no data. */
function rimColour({ pixels, box }: Piece): number[] {
  const places = range(RIM_POINTS).flatMap((i) => {
    const [cos, sin] = [Math.cos((2 * Math.PI * i) / RIM_POINTS), Math.sin((2 * Math.PI * i) / RIM_POINTS)];
    const reach = 1 / Math.max(Math.abs(cos), Math.abs(sin));
    const point = fromBoxFrame(box, { x: cos * reach * (box.w / 2 + 1), y: sin * reach * (box.h / 2 + 1) });
    return placeOfData(pixels, point) ?? [];
  });
  return range(3).map((channel) => median(places, (at) => pixels.data[at + channel]) ?? NaN);
}
