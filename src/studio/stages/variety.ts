/** Choosing ground to finish next: unlike what is finished already, and with some empty ground among it. */
import { greatest, least, mean, min } from 'd3-array';
import type { Pixels } from '../../host/host';

/** What a patch looks like from afar. */
export interface Look {
  /** The share of its pixels in each of 4 × 4 × 4 colour bins. */
  colours: Float32Array;
  /** The mean step in green between neighbouring pixels, from 0 to 255. Open water and fields score low. */
  busyness: number;
}

/** Nothing when the patch is mostly nodata. */
export function lookOf({ width, height, data }: Pixels): Look | undefined {
  const counts = new Float32Array(64);
  const steps: number[] = [];
  let seen = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = 4 * pixel;
    if (!data[at + 3]) continue;
    seen++;
    counts[(data[at] >> 6) * 16 + (data[at + 1] >> 6) * 4 + (data[at + 2] >> 6)]++;
    if (pixel % width && data[at - 1]) steps.push(Math.abs(data[at + 1] - data[at - 3]));
  }
  if (seen < (width * height) / 2) return undefined;
  return { colours: counts.map((count) => count / seen), busyness: mean(steps) ?? 0 };
}

/** A step of this many grey levels counts as much as a complete change of colour. */
const FULL_BUSYNESS = 32;

const difference = (a: Look, b: Look): number =>
  a.colours.reduce((sum, share, bin) => sum + Math.abs(share - b.colours[bin]) / 2, 0) +
  Math.abs(a.busyness - b.busyness) / FULL_BUSYNESS;

/** Picks `count` candidates: each the farthest from all that is known or picked, and last the plainest. */
export function pickVaried<T extends { look: Look }>(
  candidates: readonly T[],
  known: readonly Look[],
  count: number,
): (T & { plain: boolean })[] {
  const plainest = candidates.length >= count ? least(candidates, ({ look }) => look.busyness) : undefined;
  const rest = new Set(candidates.filter((candidate) => candidate !== plainest));
  const picked = plainest ? [plainest] : [];
  while (picked.length < count) {
    const looks = [...known, ...picked.map(({ look }) => look)];
    const next = greatest(rest, ({ look }) => min(looks, (other) => difference(look, other)) ?? look.busyness);
    if (!next) break;
    rest.delete(next);
    picked.push(next);
  }
  return picked
    .map((candidate) => ({ ...candidate, plain: candidate === plainest }))
    .sort((a, b) => Number(a.plain) - Number(b.plain));
}
