/** Whole-pixel operations on RGBA. */
import { intersectRects, type Size, wholeRect } from '../geometry/rect';
import type { Pixels } from '../host/host';

/** Masks every other byte of a pixel, which leaves room to add up two channels in one 32-bit integer. */
export const TWO_CHANNELS = 0x00ff00ff;

export const blankPixels = ({ width, height }: Size): Pixels => ({
  width,
  height,
  data: new Uint8ClampedArray(width * height * 4),
});

/** The same memory, with one element for each pixel. */
export const wordsOf = ({ data }: Pixels): Int32Array => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** In place. */
export function premultiply(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] !== 255) scaleColour(data, i, data[i + 3] / 255);
  }
  return pixels;
}

/** In place. */
export function unpremultiply(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] !== 255 && data[i + 3] !== 0) scaleColour(data, i, 255 / data[i + 3]);
  }
  return pixels;
}

function scaleColour(data: Uint8ClampedArray, at: number, factor: number): void {
  data[at] *= factor;
  data[at + 1] *= factor;
  data[at + 2] *= factor;
}

/** Averages each 2 × 2 block. An odd last row or column is repeated, so that the scale is exactly a half. */
export function halve(pixels: Pixels): Pixels {
  const { width, height } = pixels;
  const half = blankPixels({ width: Math.ceil(width / 2), height: Math.ceil(height / 2) });
  const from = wordsOf(pixels);
  const to = wordsOf(half);
  for (let y = 0, at = 0; y < height; y += 2) {
    const upper = y * width;
    const lower = Math.min(y + 1, height - 1) * width;
    for (let x = 0; x < width; x += 2) {
      const right = x + 1 < width ? x + 1 : x;
      to[at++] = average(from[upper + x], from[upper + right], from[lower + x], from[lower + right]);
    }
  }
  return half;
}

function average(a: number, b: number, c: number, d: number): number {
  const mask = TWO_CHANNELS;
  const rounding = 0x00020002;
  const even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + rounding;
  const odd = ((a >> 8) & mask) + ((b >> 8) & mask) + ((c >> 8) & mask) + ((d >> 8) & mask) + rounding;
  return ((even >> 2) & mask) | (((odd >> 2) & mask) << 8);
}

/** Copies `source` into `target` with its top-left corner at (x, y). What falls outside is left out. */
export function paste(target: Pixels, source: Pixels, x: number, y: number): void {
  const shared = intersectRects(wholeRect(target), { x, y, width: source.width, height: source.height });
  if (!shared) return;
  for (let row = shared.y; row < shared.y + shared.height; row++) {
    const start = ((row - y) * source.width + shared.x - x) * 4;
    target.data.set(source.data.subarray(start, start + shared.width * 4), (row * target.width + shared.x) * 4);
  }
}
