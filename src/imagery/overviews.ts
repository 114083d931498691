/** An overview for a file that has none: built in one pass over the layer below, and kept in the host's cache. */
import { type Rect, wholeRect } from '../geometry/rect';
import { messageOf } from '../host/input-error';
import type { ByteStore } from '../host/host';
import { cellsIn } from './grid';
import { halved, type Layer } from './layers';
import { blankPixels, paste } from './pixels';

/** Part of every key, so that tiles from a Pinbox that coloured or cut them differently are never used. */
const FORMAT_VERSION = 1;
const TILE = { width: 512, height: 512 };
/** Strips are read this many rows at a time, counted in the overview. */
const FEWEST_ROWS = 8;

export interface OverviewStore {
  store: ByteStore;
  /** Names the file's content and the bands shown. */
  key: string;
  /** From 0 to 1. It ends on 1 even when building fails. */
  onProgress: (share: number) => void;
}

/** A quarter of the size of `layer`, which should be uncached. Its `read` takes exactly one block. */
export function storedQuarter(layer: Layer, { store, key, onProgress }: OverviewStore): Layer {
  const quarter = halved(halved(layer));
  const keyOf = ({ x, y }: Rect) => `overview-${FORMAT_VERSION}-${key}-${quarter.width}-${x}-${y}`;
  const piece = {
    width: Math.max(TILE.width, Math.ceil(layer.block.width / 4)),
    height: Math.max(FEWEST_ROWS, Math.ceil(layer.block.height / 4)),
  };

  async function stored(tile: Rect) {
    const bytes = await store.get(keyOf(tile));
    if (bytes?.length !== tile.width * tile.height * 4) return undefined;
    return { width: tile.width, height: tile.height, data: new Uint8ClampedArray(bytes) };
  }

  async function buildRow(row: Rect): Promise<void> {
    const tiles = cellsIn(row, TILE, quarter).map((tile) => ({ tile, pixels: blankPixels(tile) }));
    for (const cell of cellsIn(row, piece, quarter)) {
      onProgress(cell.y / quarter.height);
      const part = await quarter.read(cell);
      for (const { tile, pixels } of tiles) paste(pixels, part, cell.x - tile.x, cell.y - tile.y);
    }
    for (const { tile, pixels } of tiles) {
      await store.put(keyOf(tile), new Uint8Array(pixels.data.buffer)).catch((error: unknown) => {
        throw new Error(`its overviews cannot be stored (${messageOf(error)}); save it as a COG, which has its own`);
      });
    }
  }

  /** Rows are stored from left to right, so one with its last tile is done, and a build that was cut off resumes. */
  async function build(missing: Rect): Promise<void> {
    for (const row of cellsIn(wholeRect(quarter), { ...quarter, height: TILE.height }, quarter)) {
      const last = cellsIn(row, TILE, quarter).at(-1) as Rect;
      if (row.y === missing.y || !(await stored(last))) await buildRow(row);
    }
  }

  let building: Promise<void> | undefined;
  return {
    ...quarter,
    block: TILE,
    async read(tile) {
      // The build under way when a tile is first missed may have passed its row already.
      for (let builds = 0; ; builds++) {
        const pixels = await stored(tile);
        if (pixels) return pixels;
        if (builds === 2) throw new Error('its overviews vanish from the cache');
        await (building ??= build(tile).finally(() => {
          building = undefined;
          onProgress(1);
        }));
      }
    },
  };
}
