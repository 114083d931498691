/** A chip's colours, freed from the imagery's own brightness and contrast. */
import { AREA } from './grid';

/** Brightness and two tints, less their means and in units of the chip's spread of colour. */
export type Colour = readonly [Float32Array, Float32Array, Float32Array];

/** How many colours a chip is reduced to: 8 of brightness by 3 by 3 of tint. */
export const SHADES = 72;

/** Changes of about this many levels in 255 are taken for noise, so that flat ground grows no edges. */
const NOISE = 2;
/** Tint varies less than brightness, and is not fooled by shadows. */
const TINT_GAIN = 1.5;

export function coloursOf(rgba: Uint8ClampedArray, valid: Uint8Array): Colour {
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

export function shadesOf([light, red, yellow]: Colour): Uint8Array {
  const tint = (value: number) => (value < -0.2 ? 0 : value > 0.2 ? 2 : 1);
  const shade = new Uint8Array(AREA);
  for (let i = 0; i < AREA; i++) {
    const level = Math.floor(4 + (5 * light[i]) / (1.5 + Math.abs(light[i])));
    shade[i] = 9 * Math.min(7, Math.max(0, level)) + 3 * tint(red[i]) + tint(yellow[i]);
  }
  return shade;
}

export const colourDistance = (colour: Colour, a: number, b: number): number =>
  Math.abs(colour[0][a] - colour[0][b]) + Math.abs(colour[1][a] - colour[1][b]) + Math.abs(colour[2][a] - colour[2][b]);
