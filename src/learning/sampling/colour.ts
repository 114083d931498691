import type { Random } from '../random';

/** Three rows of (r, g, b, 1), which make new red, green and blue from colours that run from 0 to 1. */
export type Colouring = readonly number[];

export const SAME_COLOURS: Colouring = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

const fromEntries = (entry: (row: number, column: number) => number): Colouring =>
  SAME_COLOURS.map((_, i) => entry(i >> 2, i & 3));

/** One after another, first to last. */
export const recolour = (...steps: Colouring[]): Colouring =>
  steps.reduce((first, then) =>
    fromEntries((row, column) =>
      [0, 1, 2].reduce(
        (sum, k) => sum + then[4 * row + k] * first[4 * k + column],
        column === 3 ? then[4 * row + 3] : 0,
      ),
    ),
  );

/** gain · (colour − centre) + offset. */
export const levels = (gain: number, centre: readonly number[], offset = 0): Colouring =>
  fromEntries((row, column) => (column === 3 ? offset - gain * centre[row] : row === column ? gain : 0));

/** Scales each colour's distance from grey by `saturation`, and turns it about the grey axis by `hue` radians. */
export function tint(saturation: number, hue: number): Colouring {
  const [cos, sin] = [saturation * Math.cos(hue), (saturation * Math.sin(hue)) / Math.sqrt(3)];
  return fromEntries((row, column) => (column === 3 ? 0 : (1 - cos) / 3 + [cos, -sin, sin][(column - row + 3) % 3]));
}

/** Brightness, contrast and saturation within ±strength, and hue within a quarter of that share of the circle. */
export function jitter(random: Random, strength: number, mean: readonly number[]): Colouring {
  const factor = () => random.between(1 - strength, 1 + strength);
  const grey = (mean[0] + mean[1] + mean[2]) / 3;
  const hue = random.between(-1, 1) * strength * (Math.PI / 2);
  return recolour(levels(factor(), [grey, grey, grey], grey), levels(factor(), [0, 0, 0]), tint(factor(), hue));
}
