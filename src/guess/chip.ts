/** A small square of an image round a click, at one scale, with the per-pixel maps that the search reads. */
import { type Affine, chain, invert, scaling, translation } from '../geometry/affine';
import type { Point } from '../geometry/point';
import { squareAround } from '../geometry/rect';
import type { ImageRef, Imagery } from '../imagery/imagery';

/** Every chip has this many pixels a side, so a guess costs the same whatever the object's size. */
export const SIDE = 80;
export const AREA = SIDE * SIDE;
/** How many colours a chip is reduced to: 8 of brightness by 3 by 3 of tint. */
export const SHADES = 72;

export interface Chip {
  /** The side of the square in image pixels. */
  span: number;
  fromImage: Affine;
  toImage: Affine;
  /** 1 where the image has data. */
  valid: Uint8Array;
  /** Brightness and two tints, in units of the chip's own spread of colour. */
  colour: readonly [Float32Array, Float32Array, Float32Array];
  shade: Uint8Array;
  /** The gradient of the channel that changes most, squashed to a length under 1. */
  edgeX: Float32Array;
  edgeY: Float32Array;
  /** From 0 to 1: how much the colour must change on the easiest way in from the chip's rim. */
  standout: Float32Array;
}

/** Changes of about this many levels in 255 are taken for noise, so that flat ground grows no edges. */
const NOISE = 2;
/** Tint varies less than brightness, and is not fooled by shadows. */
const TINT_GAIN = 1.5;

export async function readChip(imagery: Imagery, image: ImageRef, centre: Point, span: number): Promise<Chip> {
  const window = squareAround(centre, span);
  const { data } = await imagery.read(image, window, { width: SIDE, height: SIDE });
  const fromImage = chain(translation(-window.x, -window.y), scaling(SIDE / span));
  const valid = new Uint8Array(AREA);
  for (let i = 0; i < AREA; i++) valid[i] = data[4 * i + 3] > 127 ? 1 : 0;
  const colour = coloursOf(data, valid);
  return {
    span,
    fromImage,
    toImage: invert(fromImage),
    valid,
    colour,
    shade: shadesOf(colour),
    ...edgesOf(colour, valid),
    standout: standoutOf(colour, valid),
  };
}

function coloursOf(rgba: Uint8ClampedArray, valid: Uint8Array): Chip['colour'] {
  const colour = [new Float32Array(AREA), new Float32Array(AREA), new Float32Array(AREA)] as const;
  let count = 0;
  for (let i = 0; i < AREA; i++) {
    const red = rgba[4 * i];
    const green = rgba[4 * i + 1];
    const blue = rgba[4 * i + 2];
    colour[0][i] = (red + green + blue) / 3;
    colour[1][i] = (TINT_GAIN * (red - green)) / 2;
    colour[2][i] = (TINT_GAIN * (red + green - 2 * blue)) / 4;
    count += valid[i];
  }
  let squares = 0;
  for (const channel of colour) {
    let total = 0;
    for (let i = 0; i < AREA; i++) total += channel[i] * valid[i];
    const mean = total / (count || 1);
    for (let i = 0; i < AREA; i++) {
      channel[i] = (channel[i] - mean) * valid[i];
      squares += channel[i] * channel[i];
    }
  }
  const spread = Math.sqrt(squares / (count || 1)) + NOISE;
  for (const channel of colour) for (let i = 0; i < AREA; i++) channel[i] /= spread;
  return colour;
}

function shadesOf([light, red, yellow]: Chip['colour']): Uint8Array {
  const tint = (value: number) => (value < -0.2 ? 0 : value > 0.2 ? 2 : 1);
  const shade = new Uint8Array(AREA);
  for (let i = 0; i < AREA; i++) {
    const level = Math.floor(4 + (5 * light[i]) / (1.5 + Math.abs(light[i])));
    shade[i] = 9 * Math.min(7, Math.max(0, level)) + 3 * tint(red[i]) + tint(yellow[i]);
  }
  return shade;
}

function edgesOf(colour: Chip['colour'], valid: Uint8Array): Pick<Chip, 'edgeX' | 'edgeY'> {
  const edgeX = new Float32Array(AREA);
  const edgeY = new Float32Array(AREA);
  const strength = new Float32Array(AREA);
  for (const c of colour) {
    for (let row = SIDE; row < AREA - SIDE; row += SIDE) {
      for (let i = row + 1; i < row + SIDE - 1; i++) {
        const falling = c[i + SIDE + 1] - c[i - SIDE - 1];
        const rising = c[i - SIDE + 1] - c[i + SIDE - 1];
        // Scharr's weights, which favour no direction.
        const x = (10 * (c[i + 1] - c[i - 1]) + 3 * (falling + rising)) / 16;
        const y = (10 * (c[i + SIDE] - c[i - SIDE]) + 3 * (falling - rising)) / 16;
        if (x * x + y * y <= strength[i]) continue;
        strength[i] = x * x + y * y;
        edgeX[i] = x;
        edgeY[i] = y;
      }
    }
  }
  for (let i = SIDE + 1; i < AREA - SIDE - 1; i++) {
    const whole = valid[i - SIDE - 1] & valid[i - SIDE + 1] & valid[i + SIDE - 1] & valid[i + SIDE + 1];
    const squash = whole / (Math.sqrt(strength[i]) + 1);
    edgeX[i] *= squash;
    edgeY[i] *= squash;
  }
  return { edgeX, edgeY };
}

function standoutOf([light, red, yellow]: Chip['colour'], valid: Uint8Array): Float32Array {
  const tint = new Float32Array(AREA);
  for (let i = 0; i < AREA; i++) tint[i] = Math.abs(red[i]) + Math.abs(yellow[i]);
  const standout = barriersOf(light, valid);
  const ofTint = barriersOf(tint, valid);
  for (let i = 0; i < AREA; i++) {
    const squared = (standout[i] + ofTint[i]) ** 2;
    standout[i] = squared / (squared + 4);
  }
  return standout;
}

/** The minimum barrier distance from the rim, by three raster scans (Zhang and others, 2015). */
function barriersOf(channel: Float32Array, valid: Uint8Array): Float32Array {
  const barrier = new Float32Array(AREA);
  for (let row = SIDE; row < AREA - SIDE; row += SIDE) {
    for (let i = row + 1; i < row + SIDE - 1; i++) barrier[i] = valid[i] ? Infinity : 0;
  }
  const low = channel.slice();
  const high = channel.slice();
  for (let scan = 0, step = 1; scan < 3; scan++, step = -step) {
    for (let n = SIDE, i = step > 0 ? SIDE : AREA - SIDE - 1; n < AREA - SIDE; n++, i += step) {
      const value = channel[i];
      for (let way = 0, from = i - step; way < 2; way++, from = i - step * SIDE) {
        const top = high[from] > value ? high[from] : value;
        const bottom = low[from] < value ? low[from] : value;
        if (top - bottom >= barrier[i]) continue;
        barrier[i] = top - bottom;
        high[i] = top;
        low[i] = bottom;
      }
    }
  }
  return barrier;
}

/** The index of the pixel that holds a point of the chip; outside the chip, of the nearest one. */
export const pixelAt = (x: number, y: number): number =>
  (y < 0 ? 0 : y >= SIDE ? SIDE - 1 : y | 0) * SIDE + (x < 0 ? 0 : x >= SIDE ? SIDE - 1 : x | 0);

export const colourDistance = ({ colour }: Chip, a: number, b: number): number =>
  Math.abs(colour[0][a] - colour[0][b]) + Math.abs(colour[1][a] - colour[1][b]) + Math.abs(colour[2][a] - colour[2][b]);
