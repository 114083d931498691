/** A picture is an image that is decoded whole: JPEG, PNG, WebP, BMP or a small TIFF. */
import type { Pixels } from '../host/host';
import { halve, premultiply } from './pixels';
import { levelFor, type Raster } from './raster';

/** Takes the pixels over. Smaller levels are made when first needed. */
export function pictureRaster(pixels: Pixels): Raster {
  const levels = [premultiply(pixels)];
  return {
    // The smaller levels together add a third.
    bytes: Math.ceil((pixels.data.length * 4) / 3),
    cover(_window, step) {
      const level = levelFor(step);
      while (levels.length <= level) levels.push(halve(levels[levels.length - 1]));
      const { width, height } = levels[level];
      const area = { x: 0, y: 0, width: width * 2 ** level, height: height * 2 ** level };
      return Promise.resolve({ pixels: levels[level], area });
    },
  };
}
