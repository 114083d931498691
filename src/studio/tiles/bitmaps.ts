/** Fetches windows of images as bitmaps, the most wanted first, and keeps the recent ones. */
import { LRUCache } from 'lru-cache';
import { create } from 'zustand';
import type { Rect, Size } from '../../geometry/rect';
import { messageOf } from '../../host/input-error';
import { type ImageRef, pixelsKey } from '../../imagery/imagery';
import { useSession } from '../session';
import { imageryService } from './imagery';

export interface Wish {
  image: ImageRef;
  window: Rect;
  size: Size;
}

/** In bytes. The tiles on show hold up to three times the screen's pixels, and must never evict each other. */
const BITMAP_BUDGET = Math.max(128 * 2 ** 20, Math.ceil(5 * 4 * screen.width * screen.height * devicePixelRatio ** 2));
/** Few, so that what scrolls out of view is never fetched. */
const AT_ONCE = 2;
/** A wish that takes longer, as when it waits for overviews, stops holding up the others. */
const PATIENCE_MS = 700;

const bitmaps = new LRUCache<string, ImageBitmap>({
  maxSize: BITMAP_BUDGET,
  sizeCalculation: ({ width, height }) => width * height * 4,
  dispose: (bitmap) => bitmap.close(),
});
const requested = new Set<string>();
/** Damaged parts are not asked for again at every frame. */
const failed = new Set<string>();
const listeners = new Set<() => void>();
let running = 0;

/** What is wanted now, in order of urgency. */
export const wishes = { canvas: [] as Wish[], ahead: [] as Wish[], thumbnails: new Set<Wish>() };

/** By image id: why it, or a part of it, cannot be shown. */
export const useImageFailures = create<ReadonlyMap<string, string>>(() => new Map());

const keyOf = ({ image, window, size }: Wish) =>
  `${pixelsKey(image)}/${window.x},${window.y},${window.width}/${size.width}`;

export const bitmapFor = (wish: Wish): ImageBitmap | undefined => bitmaps.get(keyOf(wish));

/** Tells of every bitmap that arrives. */
export function onTilesChanged(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function changed(): void {
  for (const listener of listeners) listener();
}

async function load(wish: Wish, key: string): Promise<void> {
  requested.add(key);
  try {
    bitmaps.set(key, await imageryService().bitmap(wish.image, wish.window, wish.size));
  } catch (error) {
    failed.add(key);
    useImageFailures.setState((failures) => new Map(failures).set(wish.image.id, messageOf(error)), true);
  }
  requested.delete(key);
  changed();
}

/** Call after changing `wishes`. */
export function grantWishes(): void {
  while (running < AT_ONCE) {
    const wish = wishes.canvas.shift() ?? wishes.ahead.shift() ?? [...wishes.thumbnails].find(isOpen);
    if (!wish) return;
    if (!isOpen(wish)) continue;
    running++;
    const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    void Promise.race([load(wish, keyOf(wish)), patience]).then(() => {
      running--;
      grantWishes();
    });
  }
}

function isOpen(wish: Wish): boolean {
  const key = keyOf(wish);
  return !bitmaps.has(key) && !requested.has(key) && !failed.has(key);
}

/** Tries again what has failed, as after files are linked again. */
export function retryImages(): void {
  failed.clear();
  useImageFailures.setState(new Map(), true);
  changed();
  grantWishes();
}

// A copy of a project has the same image ids, but not the same missing files.
useSession.subscribe(retryImages);
