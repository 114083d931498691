import { LRUCache } from 'lru-cache';
import { intersectRects, type Size, wholeRect } from '../geometry/rect';
import type { ByteSource, Host } from '../host/host';
import { decodeBmp } from './bmp';
import { fingerprint, readAll } from './bytes';
import { decodeDeepPng, isDeepPng } from './deep-png';
import { type Imagery, type ImageRef, pixelsKey } from './imagery';
import { chunkCache } from './layers';
import { pictureRaster } from './picture';
import { blankPixels } from './pixels';
import { blaming, kindOf } from './probe';
import { pyramidRaster } from './pyramid';
import type { Raster } from './raster';
import { resample } from './resample';

export type SourceOf = (image: ImageRef) => Promise<ByteSource>;

/** Told how far along, from 0 to 1, the building of an image's overviews is. */
export type OnOverviews = (imageId: string, share: number) => void;

/** For images that are held whole. A larger one is still kept, but alone. */
const PICTURE_BUDGET = 384 * 2 ** 20;
/** For the parts of images that are read in place. Each worker of the studio has its own. */
const CHUNK_BUDGET = 64 * 2 ** 20;
/** A TIFF up to this size is quick to decode whole. */
const SMALL_TIFF_PIXELS = 8e6;

const areaOf = ({ width, height }: Size) => width * height;

function checkSize(found: Size, image: Size): void {
  if (found.width === image.width && found.height === image.height) return;
  throw new Error(
    `it holds ${found.width} × ${found.height} pixels, not the ${image.width} × ${image.height} expected`,
  );
}

export function createImagery(host: Host, sourceOf: SourceOf, onOverviews?: OnOverviews): Imagery {
  const chunks = chunkCache(CHUNK_BUDGET);
  const rasters = new LRUCache<string, Raster>({
    maxSize: PICTURE_BUDGET,
    sizeCalculation: ({ bytes }) => Math.min(bytes, PICTURE_BUDGET),
  });
  const opening = new Map<string, Promise<Raster>>();

  async function openTiff(image: ImageRef, source: ByteSource): Promise<Raster> {
    const layers = await (await import('./tiff/tiff')).tiffLayers(host, source, image.bands);
    const [full] = layers;
    checkSize(full, image);
    // A file of one huge strip has to be unpacked whole for any part of it.
    if (areaOf(full) <= SMALL_TIFF_PIXELS || areaOf(full.block) >= areaOf(full) / 2) {
      return pictureRaster(await full.read(wholeRect(full)));
    }
    // The fingerprint samples the file, so alone it would miss a small edit.
    const key = [await fingerprint(source), source.stamp ?? [], image.bands ?? []].flat().join('.');
    return pyramidRaster(layers, chunks, {
      store: host.cache,
      key,
      onProgress: (share) => onOverviews?.(image.id, share),
    });
  }

  async function open(image: ImageRef): Promise<Raster> {
    const source = await sourceOf(image);
    const kind = await kindOf(source);
    if (kind === 'tiff') return openTiff(image, source);
    const bytes = await readAll(source);
    const isDeep = kind === 'png' && isDeepPng(bytes);
    const pixels = await (kind === 'bmp' ? decodeBmp(bytes) : isDeep ? decodeDeepPng(bytes) : host.decodeImage(bytes));
    checkSize(pixels, image);
    return pictureRaster(pixels);
  }

  async function rasterOf(image: ImageRef): Promise<Raster> {
    const key = pixelsKey(image);
    const known = rasters.get(key) ?? opening.get(key);
    if (known) return known;
    const opened = open(image).finally(() => opening.delete(key));
    opening.set(key, opened);
    rasters.set(key, await opened);
    return opened;
  }

  return {
    read: (image, window, size) =>
      blaming(image.name, async () => {
        const inside = intersectRects(window, wholeRect(image));
        if (!inside) return blankPixels(size);
        const step = Math.min(window.width / size.width, window.height / size.height);
        try {
          return resample(await (await rasterOf(image)).cover(inside, step), image, window, size);
        } catch (error) {
          // Its file may have been moved, and then linked again.
          rasters.delete(pixelsKey(image));
          throw error;
        }
      }),
  };
}
