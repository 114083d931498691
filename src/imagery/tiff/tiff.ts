/** TIFF in all its kinds. This file loads geotiff.js, so import it on demand. */
import type { ByteSource, Host } from '../../host/host';
import type { Bands } from '../imagery';
import type { Layer } from '../layers';
import { blankPixels, wordsOf } from '../pixels';
import type { ImageInfo } from '../raster';
import { blocksOf, eachRun } from './blocks';
import { bandChoiceOf, type Colouring, colouringOf, type Sampler } from './colours';
import { checkReadable } from './decoders';
import { readResolutions, type Resolution, sizeOf } from './file';
import { georeferenceOf } from './placement';
import { sampleBands } from './sampling';

/** The stretch is taken from the smallest overview with a side this long. */
const SAMPLED_SIDE = 1024;

export async function probeTiff(source: ByteSource): Promise<ImageInfo> {
  const [{ image }] = await readResolutions(source);
  checkReadable(image);
  const bandChoice = image.getSamplesPerPixel() > 1 ? await bandChoiceOf(image) : undefined;
  return { ...sizeOf(image), georeference: await georeferenceOf(image), bandChoice };
}

async function layerOf(host: Host, { image, mask }: Resolution, colouring: Colouring): Promise<Layer> {
  const blocks = await blocksOf(host, image);
  const maskBlocks = mask && (await blocksOf(host, mask));
  return {
    ...sizeOf(image),
    block: blocks.size,
    async read(rect) {
      const pixels = blankPixels(rect);
      await eachRun(
        blocks,
        rect,
        colouring.bands,
        (planes, run) => planes && colouring.paint(planes, run, pixels.data),
      );
      if (!maskBlocks) return pixels;
      const words = wordsOf(pixels);
      await eachRun(maskBlocks, rect, [0], (planes, { from, to, count }) => {
        for (let i = 0; i < count; i++) if (!planes?.[0].values[from + i]) words[to + i] = 0;
      });
      return pixels;
    },
  };
}

/** The full size first, then the file's own overviews. */
export async function tiffLayers(host: Host, source: ByteSource, bands: Bands | undefined): Promise<Layer[]> {
  const resolutions = await readResolutions(source);
  const [{ image: main }] = resolutions;
  const isLarge = ({ image }: Resolution) => Math.max(image.getWidth(), image.getHeight()) >= SAMPLED_SIDE;
  const sampled = resolutions.findLast(isLarge)?.image ?? main;
  const sample: Sampler = async (bands, isData) =>
    sampleBands(await blocksOf(host, sampled), sizeOf(sampled), bands, isData);
  const colouring = await colouringOf(main, bands, sample);
  return Promise.all(resolutions.map((resolution) => layerOf(host, resolution, colouring)));
}
