/** A layer is an image at one resolution that is too large to hold, and so is read a rectangle at a time. */
import { LRUCache } from 'lru-cache';
import { intersectRects, type Rect, type Size, wholeRect } from '../geometry/rect';
import type { Pixels } from '../host/host';
import { cellsIn } from './grid';
import { blankPixels, halve, paste } from './pixels';

export interface Layer extends Size {
  /** The pieces in which it is stored. Reading part of one costs as much as reading it all. */
  block: Size;
  /** `rect` is in whole pixels of this layer, and lies inside it. The result is premultiplied. */
  read(rect: Rect): Promise<Pixels>;
}

/** Holds the recently read chunks of every layer. */
export type ChunkCache = LRUCache<string, Promise<Pixels>>;

export const chunkCache = (bytes: number): ChunkCache => new LRUCache({ maxSize: bytes });

/** A view needs little of a long strip, but much of what lies above and below. */
const WIDEST_CHUNK = 4096;
const LOWEST_CHUNK = 64;

let layersCached = 0;

/** The same layer, read through the cache in chunks of whole blocks. */
export function cached(layer: Layer, cache: ChunkCache): Layer {
  const id = layersCached++;
  const { width, height } = layer.block;
  const chunk = { width: Math.min(width, WIDEST_CHUNK), height: height * Math.ceil(LOWEST_CHUNK / height) };

  function chunkAt(cell: Rect): Promise<Pixels> {
    const key = `${id}/${cell.x}/${cell.y}`;
    let pixels = cache.get(key);
    if (!pixels) {
      pixels = layer.read(cell);
      cache.set(key, pixels, { size: cell.width * cell.height * 4 });
      pixels.catch(() => cache.delete(key));
    }
    return pixels;
  }

  return {
    ...layer,
    async read(rect) {
      const pixels = blankPixels(rect);
      // One at a time: a chunk may be made from many of the layer below, and those from many more.
      for (const cell of cellsIn(rect, chunk, layer))
        paste(pixels, await chunkAt(cell), cell.x - rect.x, cell.y - rect.y);
      return pixels;
    },
  };
}

/** Half the size, worked out from `layer` when it is read. */
export function halved(layer: Layer): Layer {
  return {
    width: Math.ceil(layer.width / 2),
    height: Math.ceil(layer.height / 2),
    block: { width: 256, height: 256 },
    async read({ x, y, width, height }) {
      const doubled = { x: 2 * x, y: 2 * y, width: 2 * width, height: 2 * height };
      return halve(await layer.read(intersectRects(doubled, wholeRect(layer)) as Rect));
    },
  };
}
