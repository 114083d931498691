/** From a TIFF's samples to RGBA: the choice of bands, the stretch, the palette and nodata. */
import { range } from 'd3-array';
import type { GeoTIFFImage } from 'geotiff';
import type { Bands } from '../imagery';
import type { BandChoice } from '../raster';
import { type Painter, type Stretch, stretchedPainter, stretchOf } from '../stretch';
import { PHOTOMETRIC, photometricOf, UNSIGNED } from './decoders';
import { looksLikeAlpha } from './sampling';

export interface Colouring {
  /** Red, green, blue, and then alpha if there is any. */
  bands: readonly number[];
  paint: Painter;
}

/** Values of some bands, from all over the image. */
export type Sampler = (bands: readonly number[], isData: (value: number) => boolean) => Promise<number[][]>;

function taggedAlpha(image: GeoTIFFImage): number | undefined {
  const extras = Array.from(image.fileDirectory.getValue('ExtraSamples') ?? []);
  const index = extras.findIndex((meaning) => meaning === 1 || meaning === 2);
  return index < 0 ? undefined : image.getSamplesPerPixel() - extras.length + index;
}

/** Red, green and blue where GDAL has named them, else the first three bands, else the first as grey. */
export async function bandChoiceOf(image: GeoTIFFImage): Promise<BandChoice> {
  const count = image.getSamplesPerPixel();
  const names = await Promise.all(range(count).map(async (band) => (await image.getGDALMetadata(band))?.COLORINTERP));
  const [red, green, blue] = ['Red', 'Green', 'Blue'].map((colour) => names.indexOf(colour));
  if (Math.min(red, green, blue) >= 0) return { count, usual: [red, green, blue] };
  return { count, usual: (taggedAlpha(image) ?? count) >= 3 ? [0, 1, 2] : [0, 0, 0] };
}

/** NaN when there is none, since that equals no sample. */
function nodataOf(image: GeoTIFFImage): number {
  const value = image.getGDALNoData() ?? NaN;
  const isFloat32 = image.getArrayForSample(0, 0) instanceof Float32Array;
  return isFloat32 ? Math.fround(value) : value;
}

async function stretchesOf(image: GeoTIFFImage, bands: Bands, sample: Sampler): Promise<Stretch[]> {
  const bits = image.getBitsPerSample();
  const extremes: Stretch | undefined = image.getSampleFormat() === UNSIGNED ? [0, 2 ** bits - 1] : undefined;
  const ignored = [nodataOf(image), ...(extremes ?? [])];
  const isData = (value: number) => Number.isFinite(value) && !ignored.includes(value);
  const stretches = extremes && bits <= 8 ? bands.map(() => extremes) : (await sample(bands, isData)).map(stretchOf);
  return photometricOf(image) === PHOTOMETRIC.whiteIsZero ? stretches.map(([low, high]) => [high, low]) : stretches;
}

/** A colour map lists all reds, then all greens, then all blues, in 16 bits. */
function palettePainter(map: ArrayLike<number>, nodata: number): Painter {
  const size = map.length / 3;
  return ([{ values, first, stride }], { from, to, count }, data) => {
    for (let i = 0; i < count; i++) {
      const index = values[first + (from + i) * stride];
      if (index === nodata) continue;
      for (let channel = 0; channel < 3; channel++) data[(to + i) * 4 + channel] = map[channel * size + index] >> 8;
      data[(to + i) * 4 + 3] = 255;
    }
  };
}

export async function colouringOf(image: GeoTIFFImage, chosen: Bands | undefined, sample: Sampler): Promise<Colouring> {
  const map = photometricOf(image) === PHOTOMETRIC.palette && (await image.fileDirectory.loadValue('ColorMap'));
  if (map) return { bands: [0], paint: palettePainter(map, nodataOf(image)) };

  const { count, usual } = await bandChoiceOf(image);
  const bands = chosen?.every((band) => band >= 0 && band < count) ? chosen : usual;
  const alpha = taggedAlpha(image);
  const hasAlpha = alpha !== undefined && looksLikeAlpha((await sample([alpha], Number.isFinite))[0]);
  const paint = stretchedPainter(await stretchesOf(image, bands, sample), nodataOf(image));
  return { bands: hasAlpha ? [...bands, alpha] : bands, paint };
}
