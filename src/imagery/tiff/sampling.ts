/** A spread of an image's samples. It is always the same one, so that the view and the models agree. */
import { range, sum } from 'd3-array';
import { type Rect, type Size, wholeRect } from '../../geometry/rect';
import { type Blocks, eachRun } from './blocks';

const PIXELS_READ = 2 ** 21;
const PIXELS_KEPT = 2 ** 18;
const FEWEST_BLOCKS = 16;
/** A survey of a road or a coast is nearly all nodata, so this many times more blocks may be tried. */
const MOST_TRIES = 64;
/** Its multiples spread evenly, however many are taken: three times as many as there are blocks reach them all. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

const spreadOver = (all: Rect[], count: number): Set<Rect> =>
  new Set(
    range(Math.min(count, 3 * all.length)).map((i) => all[Math.floor(((0.5 + i * GOLDEN_RATIO) % 1) * all.length)]),
  );

/** For each band, those of its values that pass `isData`, in blocks from all over the image. */
export async function sampleBands(
  blocks: Blocks,
  size: Size,
  bands: readonly number[],
  isData: (value: number) => boolean,
): Promise<number[][]> {
  const all = blocks.touching(wholeRect(size));
  let wanted = Math.max(FEWEST_BLOCKS, Math.ceil(PIXELS_READ / (blocks.size.width * blocks.size.height)));
  const pixels = sum(all.slice(0, wanted), ({ width, height }) => width * height);
  // Odd, so as not to follow the columns of tiles.
  const spacing = Math.floor(pixels / PIXELS_KEPT) | 1;
  const samples = bands.map((): number[] => []);
  for (const block of spreadOver(all, MOST_TRIES * wanted)) {
    const before = samples[0].length;
    await eachRun(blocks, block, bands, (planes, { from, count }) => {
      planes?.forEach(({ values, first, stride }, band) => {
        for (let i = from + (from % spacing); i < from + count; i += spacing) {
          if (isData(values[first + i * stride])) samples[band].push(values[first + i * stride]);
        }
      });
    });
    if (samples[0].length > before && --wanted === 0) break;
  }
  return samples;
}

/** True alpha is nearly all clear or solid. Near infrared, which is often tagged as alpha, is not. */
export function looksLikeAlpha(samples: number[]): boolean {
  const solid = samples.reduce((a, b) => Math.max(a, b), 0);
  return samples.filter((value) => value === 0 || value === solid).length >= 0.8 * samples.length;
}
