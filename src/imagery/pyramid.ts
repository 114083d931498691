/** A huge image as layers of falling resolution: the file's own, with whatever is missing made from them. */
import { clamp } from '../geometry/point';
import type { Size } from '../geometry/rect';
import { cached, type ChunkCache, halved, type Layer } from './layers';
import { type OverviewStore, storedQuarter } from './overviews';
import type { Raster } from './raster';

/** Reading more than this to show a layer small is worth doing only once. */
const STORED_FROM_PIXELS = 32e6;
/** Overviews are rounded to whole pixels, so they are not exactly halves. */
const SLACK = 1.05;
/** About what the lists of a file's blocks take. The pixels are counted by the cache of chunks. */
const DIRECTORY_BYTES = 2 ** 20;

interface Level {
  layer: Layer;
  /** The size of one of its pixels, in full-size pixels. */
  pixel: Size;
}

const times = ({ width, height }: Size, factor: number): Size => ({ width: width * factor, height: height * factor });

/** `own`, followed by its halves until they reach `next`, the file's next overview, or a single pixel. */
function levelsFrom(own: Level, next: Layer | undefined, cache: ChunkCache, overviews: OverviewStore): Level[] {
  const layers = [cached(own.layer, cache)];
  const isLast = ({ width, height }: Layer) => (next ? width / 2 < 1.5 * next.width : width * height === 1);
  for (let level = 1; !isLast(layers[level - 1]); level++) {
    // The file itself is read past the cache, in whole strips.
    const below = level === 2 ? own.layer : layers[level - 2];
    const worthStoring = level % 2 === 0 && below.width * below.height > STORED_FROM_PIXELS;
    layers.push(cached(worthStoring ? storedQuarter(below, overviews) : halved(layers[level - 1]), cache));
  }
  return layers.map((layer, level) => ({ layer, pixel: times(own.pixel, 2 ** level) }));
}

/** `layers` are the file's own, the full size first. */
export function pyramidRaster(layers: Layer[], cache: ChunkCache, overviews: OverviewStore): Raster {
  const [full] = layers;
  const levels = layers.flatMap((layer, i) => {
    const pixel = { width: full.width / layer.width, height: full.height / layer.height };
    return levelsFrom({ layer, pixel }, layers.at(i + 1), cache, overviews);
  });
  return {
    bytes: DIRECTORY_BYTES,
    async cover(window, step) {
      const { layer, pixel } = levels.findLast((level) => level.pixel.width <= step * SLACK) ?? levels[0];
      // An enlarged pixel is blended with its neighbour. Tiles that are not enlarged read no more than themselves.
      const margin = step < pixel.width ? 1 : 0;
      const span = (from: number, length: number, side: 'width' | 'height') => [
        clamp(Math.floor(from / pixel[side]) - margin, 0, layer[side]),
        clamp(Math.ceil((from + length) / pixel[side]) + margin, 0, layer[side]),
      ];
      const [left, right] = span(window.x, window.width, 'width');
      const [top, bottom] = span(window.y, window.height, 'height');
      const pixels = await layer.read({ x: left, y: top, width: right - left, height: bottom - top });
      const [x, y] = [left * pixel.width, top * pixel.height];
      return { pixels, area: { x, y, width: pixels.width * pixel.width, height: pixels.height * pixel.height } };
    },
  };
}
