/** Where an image has data, from one small picture of it. */
import { least, range } from 'd3-array';
import { distance, type Point } from '../geometry/point';
import { type Rect, rectContains, wholeRect } from '../geometry/rect';
import type { Imagery, ImageRef } from './imagery';

/** Cells a side. A cell of a gigapixel scene is then about as large as a tile of the detector. */
const CELLS = 64;

export interface Coverage {
  /** The share of a rectangle that has data, from 0 to 1. It is 1 for one that is too small to tell. */
  shareOf(rect: Rect): number;
  /** The middle of the fullest cell that is nearest to the image's. */
  fullest: Point;
}

export async function coverageOf(imagery: Imagery, image: ImageRef): Promise<Coverage> {
  const { data } = await imagery.read(image, wholeRect(image), { width: CELLS, height: CELLS });
  const cells = range(CELLS * CELLS).map((i) => ({
    x: (((i % CELLS) + 0.5) * image.width) / CELLS,
    y: ((Math.floor(i / CELLS) + 0.5) * image.height) / CELLS,
    alpha: data[4 * i + 3],
  }));
  const middle = { x: image.width / 2, y: image.height / 2 };
  const { x, y } = least(cells, (a, b) => b.alpha - a.alpha || distance(a, middle) - distance(b, middle)) ?? middle;
  return {
    fullest: { x, y },
    shareOf(rect) {
      const inside = cells.filter((cell) => rectContains(rect, cell));
      return inside.length ? inside.filter(({ alpha }) => alpha).length / inside.length : 1;
    },
  };
}
