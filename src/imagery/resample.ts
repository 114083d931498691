/**
 * Area resampling: an output pixel is the mean of the source under it. Its footprint is never narrower than one source
 * pixel, which makes enlarging bilinear. Training waits on this, hence the integer arithmetic on two channels at once.
 */
import { clamp } from '../geometry/point';
import type { Rect, Size } from '../geometry/rect';
import type { Pixels } from '../host/host';
import { blankPixels, TWO_CHANNELS, unpremultiply, wordsOf } from './pixels';
import type { Patch } from './raster';

/** The weights of one output pixel add up to this, so that a weighted sum of bytes fits in 16 bits. */
const WHOLE = 256;
const ROUNDING = 0x00800080;

/** Along one axis: output pixel i blends `count` source pixels, listed from i · count on. */
interface Taps {
  count: number;
  sources: Int32Array;
  weights: Int32Array;
}

/** `start` and `step` place the output pixels among the source's. Those centred outside [low, high] get no weight. */
function tapsAlong(outputs: number, start: number, step: number, length: number, [low, high]: number[]): Taps {
  const footprint = clamp(step, 1, length);
  const count = Math.ceil(footprint) + 1;
  const sources = new Int32Array(outputs * count);
  const weights = new Int32Array(outputs * count);
  for (let i = 0; i < outputs; i++) {
    const centre = start + (i + 0.5) * step;
    const total = centre >= low && centre <= high ? WHOLE : 0;
    const edge = centre - footprint / 2;
    for (let tap = 0, given = 0; tap < count; tap++) {
      const source = Math.floor(edge) + tap;
      const due = Math.round(total * Math.min(1, (source + 1 - edge) / footprint));
      sources[i * count + tap] = clamp(source, 0, length - 1);
      weights[i * count + tap] = due - given;
      given = due;
    }
  }
  return { count, sources, weights };
}

/** `window` of an image of size `image`, from a patch that covers their shared part. */
export function resample({ pixels, area }: Patch, image: Size, window: Rect, size: Size): Pixels {
  const taps = (origin: 'x' | 'y', side: 'width' | 'height') => {
    const scale = pixels[side] / area[side];
    const inPatch = (position: number) => (position - area[origin]) * scale;
    const step = (window[side] / size[side]) * scale;
    return tapsAlong(size[side], inPatch(window[origin]), step, pixels[side], [0, image[side]].map(inPatch));
  };
  const across = taps('x', 'width');
  const down = taps('y', 'height');
  const output = blankPixels(size);
  const [from, to] = [wordsOf(pixels), wordsOf(output)];
  const [left, right] = [across.sources[0], across.sources[across.sources.length - 1] + 1];
  const even = new Int32Array(right);
  const odd = new Int32Array(right);
  for (let y = 0; y < size.height; y++) {
    even.fill(ROUNDING, left);
    odd.fill(ROUNDING, left);
    for (let tap = y * down.count; tap < (y + 1) * down.count; tap++) {
      if (down.weights[tap]) addRow(even, odd, left, from, down.sources[tap] * pixels.width, down.weights[tap]);
    }
    blendAcross(even, odd, across, to, y * size.width);
  }
  return unpremultiply(output);
}

function addRow(even: Int32Array, odd: Int32Array, left: number, from: Int32Array, row: number, weight: number): void {
  for (let x = left; x < even.length; x++) {
    const pixel = from[row + x];
    even[x] += Math.imul(pixel & TWO_CHANNELS, weight);
    odd[x] += Math.imul((pixel >> 8) & TWO_CHANNELS, weight);
  }
}

function blendAcross(even: Int32Array, odd: Int32Array, taps: Taps, to: Int32Array, row: number): void {
  const { count, sources, weights } = taps;
  for (let tap = 0, at = row; tap < sources.length; at++) {
    let evenSum = ROUNDING;
    let oddSum = ROUNDING;
    for (const end = tap + count; tap < end; tap++) {
      evenSum = (evenSum + Math.imul((even[sources[tap]] >> 8) & TWO_CHANNELS, weights[tap])) | 0;
      oddSum = (oddSum + Math.imul((odd[sources[tap]] >> 8) & TWO_CHANNELS, weights[tap])) | 0;
    }
    to[at] = ((evenSum >> 8) & TWO_CHANNELS) | (oddSum & ~TWO_CHANNELS);
  }
}
