/** Draws an image as tiles. Until a tile arrives, a coarser one stands in for it. */
import { range, sort } from 'd3-array';
import { clamp, distance } from '../../geometry/point';
import { intersectRects, type Rect, wholeRect } from '../../geometry/rect';
import { cellsIn } from '../../imagery/grid';
import type { ImageRef } from '../../imagery/imagery';
import { levelFor } from '../../imagery/raster';
import { bitmapFor, grantWishes, type Wish, wishes } from './bitmaps';

export { onTilesChanged } from './bitmaps';

const TILE_SIDE = 512;
/** A level is enlarged by up to this much before the next finer one, with four times the tiles, is fetched. */
const ENLARGEMENT = 1.25;
/** In device pixels per image pixel. From here on the user wants to see the pixels themselves. */
const CRISP_SCALE = 12;

/** The level at which one tile holds the whole image. */
const topLevel = ({ width, height }: ImageRef) =>
  Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / TILE_SIDE)));

function tilesIn(image: ImageRef, level: number, view: Rect): Wish[] {
  const step = 2 ** level;
  return cellsIn(view, { width: TILE_SIDE * step, height: TILE_SIDE * step }, image).map(({ x, y, width, height }) => {
    const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
    return { image, size, window: { x, y, width: size.width * step, height: size.height * step } };
  });
}

/** Draws `part` of a tile on whole device pixels, since a blended edge would show as a seam. */
function drawPart(context: CanvasRenderingContext2D, bitmap: ImageBitmap, window: Rect, part: Rect): void {
  const { a, d, e, f } = context.getTransform();
  const snapX = (x: number) => (Math.round(a * x + e) - e) / a;
  const snapY = (y: number) => (Math.round(d * y + f) - f) / d;
  const [left, top] = [snapX(part.x), snapY(part.y)];
  const scale = bitmap.width / window.width;
  context.drawImage(
    bitmap,
    (part.x - window.x) * scale,
    (part.y - window.y) * scale,
    part.width * scale,
    part.height * scale,
    left,
    top,
    snapX(part.x + part.width) - left,
    snapY(part.y + part.height) - top,
  );
}

/** Draws the finest tile at hand, from `level` up, over `part`. */
function drawBest(context: CanvasRenderingContext2D, image: ImageRef, level: number, part: Rect): void {
  for (const coarser of range(level, topLevel(image) + 1)) {
    const [tile] = tilesIn(image, coarser, part);
    const bitmap = bitmapFor(tile);
    if (bitmap) return drawPart(context, bitmap, tile.window, part);
  }
}

/** `context` is transformed to image pixels, `view` is the part on screen, and `scale` is device pixels per pixel. */
export function drawImage(context: CanvasRenderingContext2D, image: ImageRef, view: Rect, scale: number): void {
  const whole = wholeRect(image);
  const visible = intersectRects(view, whole);
  if (!visible) return;
  const level = clamp(levelFor(ENLARGEMENT / scale), 0, topLevel(image));
  const tiles = tilesIn(image, level, visible);
  context.save();
  context.imageSmoothingEnabled = scale < CRISP_SCALE;
  for (const { window } of tiles) drawBest(context, image, level, intersectRects(window, whole) ?? window);
  context.restore();

  const centreOf = ({ x, y, width, height }: Rect) => ({ x: x + width / 2, y: y + height / 2 });
  const middleFirst = sort(tiles, ({ window }) => distance(centreOf(window), centreOf(visible)));
  wishes.canvas = [...tilesIn(image, topLevel(image), whole), ...middleFirst];
  grantWishes();
}

/** Readies an image that is likely to be opened next. A screen shows about two tiles across. */
export function prefetchImage(image: ImageRef): void {
  const top = topLevel(image);
  const tiles = range(top, Math.max(0, top - 1) - 1, -1).flatMap((level) => tilesIn(image, level, wholeRect(image)));
  wishes.ahead = [...tiles, ...wishes.ahead].slice(0, 10);
  grantWishes();
}
