/** A picture is an image that is decoded whole: JPEG, PNG, WebP or BMP. */
import type { Pixels } from '../host/host';
import { halve, premultiply } from './pixels';
import { levelFor, type Raster } from './raster';

/** With its smaller levels, which together add a third. */
export const pictureBytes = (width: number, height: number): number => Math.ceil((width * height * 4 * 4) / 3);

/** Takes the pixels over. Smaller levels are made when first needed. */
export function pictureRaster(pixels: Pixels): Raster {
  const levels = [premultiply(pixels)];
  return {
    cover(_window, step) {
      const level = levelFor(step);
      while (levels.length <= level) levels.push(halve(levels[levels.length - 1]));
      const { width, height } = levels[level];
      const area = { x: 0, y: 0, width: width * 2 ** level, height: height * 2 ** level };
      return Promise.resolve({ pixels: levels[level], area });
    },
  };
}
