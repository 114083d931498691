import { LRUCache } from 'lru-cache';
import { intersectRects, wholeRect } from '../geometry/rect';
import type { ByteSource, Host } from '../host/host';
import { decodeBmp } from './bmp';
import { readAll } from './bytes';
import { type Imagery, type ImageRef, pixelsKey } from './imagery';
import { pictureBytes, pictureRaster } from './picture';
import { blankPixels } from './pixels';
import { blaming, kindOf } from './probe';
import type { Raster } from './raster';
import { resample } from './resample';

export type SourceOf = (image: ImageRef) => Promise<ByteSource>;

/** Told how far along, from 0 to 1, the building of an image's overviews is. */
export type OnOverviews = (imageId: string, share: number) => void;

/** For decoded pictures. A larger picture is still kept, but alone. */
const PICTURE_BUDGET = 384 * 2 ** 20;

export function createImagery(host: Host, sourceOf: SourceOf, onOverviews?: OnOverviews): Imagery {
  const rasters = new LRUCache<string, Promise<Raster>>({ maxSize: PICTURE_BUDGET });

  async function open(image: ImageRef): Promise<Raster> {
    const source = await sourceOf(image);
    const kind = await kindOf(source);
    const pixels = kind === 'bmp' ? await decodeBmp(source) : await host.decodeImage(await readAll(source));
    return pictureRaster(pixels);
  }

  function rasterOf(image: ImageRef): Promise<Raster> {
    const key = pixelsKey(image);
    let raster = rasters.get(key);
    if (!raster) {
      raster = open(image);
      rasters.set(key, raster, { size: Math.min(pictureBytes(image.width, image.height), PICTURE_BUDGET) });
      raster.catch(() => rasters.delete(key));
    }
    return raster;
  }

  return {
    read: (image, window, size) =>
      blaming(image.name, async () => {
        const inside = intersectRects(window, wholeRect(image));
        if (!inside) return blankPixels(size);
        const step = Math.min(window.width / size.width, window.height / size.height);
        return resample(await (await rasterOf(image)).cover(inside, step), image, window, size);
      }),
  };
}
