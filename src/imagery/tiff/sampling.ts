/** A spread of an image's samples. It is always the same one, so that the view and the models agree. */
import { range, sum } from 'd3-array';
import { type Size, wholeRect } from '../../geometry/rect';
import { type Blocks, eachRun } from './blocks';

const PIXELS_READ = 2 ** 21;
const PIXELS_KEPT = 2 ** 18;
const FEWEST_BLOCKS = 16;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** For each band, its values in blocks from all over the image. */
export async function sampleBands(blocks: Blocks, size: Size, bands: readonly number[]): Promise<number[][]> {
  const all = blocks.touching(wholeRect(size));
  const count = Math.max(FEWEST_BLOCKS, Math.ceil(PIXELS_READ / (blocks.size.width * blocks.size.height)));
  const chosen =
    all.length <= count ? all : range(count).map((i) => all[Math.floor(((0.5 + i * GOLDEN_RATIO) % 1) * all.length)]);
  // Odd, so as not to follow the columns of tiles.
  const spacing = Math.floor(sum(chosen, ({ width, height }) => width * height) / PIXELS_KEPT) | 1;
  const samples = bands.map((): number[] => []);
  for (const block of chosen) {
    await eachRun(blocks, block, bands, (planes, { from, count }) => {
      planes?.forEach(({ values, first, stride }, band) => {
        for (let i = from + (from % spacing); i < from + count; i += spacing)
          samples[band].push(values[first + i * stride]);
      });
    });
  }
  return samples;
}

/** True alpha is nearly all clear or solid. Near infrared, which is often tagged as alpha, is not. */
export function looksLikeAlpha(samples: number[]): boolean {
  const solid = samples.reduce((a, b) => Math.max(a, b), 0);
  return samples.filter((value) => value === 0 || value === solid).length >= 0.8 * samples.length;
}
