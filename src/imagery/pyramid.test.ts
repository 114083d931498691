import { deflateSync } from 'node:zlib';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { opened, pixelAt } from './testing/files';
import { plainDirectory, TAG, tiffParts } from './testing/write-tiff';

/** Large enough for stored overviews, and no multiple of any tile. */
const [WIDTH, HEIGHT] = [7001, 4803];
const WHOLE = { x: 0, y: 0, width: WIDTH, height: HEIGHT };
const greyAt = (x, y) => (x < 4096 ? 40 : 90) + (y < 2048 ? 0 : 100);
const greyTags = (width, height, tags) => ({
  ...plainDirectory(1, 1, new Uint8Array(1)).tags,
  [TAG.width]: [width],
  [TAG.height]: [height],
  [TAG.compression]: [8],
  ...tags,
});

const rows = [0, HEIGHT].map((y) => deflateSync(Uint8Array.from({ length: WIDTH }, (_, x) => greyAt(x, y))));
const strips = Buffer.concat(
  tiffParts([
    {
      tags: greyTags(WIDTH, HEIGHT, { [TAG.rowsPerStrip]: [1] }),
      blocks: range(HEIGHT).map((y) => rows[y < 2048 ? 0 : 1]),
    },
  ]),
);

/** A tile whose grey is undefined is left unwritten. */
function tiled(width, height, greyOf, tags = {}) {
  const tileOf = (grey) => (grey ? deflateSync(new Uint8Array(512 * 512).fill(grey)) : new Uint8Array());
  return {
    tags: greyTags(width, height, { [TAG.tileWidth]: [512], [TAG.tileHeight]: [512], ...tags }),
    blocks: range(0, height, 512).flatMap((y) => range(0, width, 512).map((x) => tileOf(greyOf(x, y)))),
  };
}

/** The four pixels that meet where the scene's quarters do, at `step` full-size pixels each. */
async function middle(read, step) {
  const window = { x: 4096 - step, y: 2048 - step, width: 2 * step, height: 2 * step };
  return [...(await read(window, { width: 2, height: 2 })).data.filter((_, i) => i % 4 === 0)];
}

test('a scene in one-row strips is read in place, and builds overviews only to be shown small', async () => {
  const store = new Map();
  const { read, progress } = await opened(strips, { store });
  expect(await middle(read, 1)).toEqual([40, 90, 140, 190]);
  expect(pixelAt(await read({ x: WIDTH - 1, y: HEIGHT - 1, width: 2, height: 2 }), 0, 0)).toEqual([190, 190, 190, 255]);
  expect(store.size).toBe(0);

  for (const step of [2, 4, 8, 64]) expect(await middle(read, step)).toEqual([40, 90, 140, 190]);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect([progress[0], progress.at(-1)]).toEqual([0, 1]);

  const again = await opened(strips, { store });
  expect(pixelAt(await again.read(WHOLE, { width: 70, height: 48 }), 69, 47)).toEqual([190, 190, 190, 255]);
  expect(again.progress).toEqual([]);

  // As after a tab closed in the middle of the last row.
  store.delete([...store.keys()].at(-1));
  const resumed = await opened(strips, { store });
  await resumed.read(WHOLE, { width: 70, height: 48 });
  expect(resumed.progress[0]).toBeGreaterThan(0.8);

  const edited = await opened(strips, { store, stamp: 'later' });
  await edited.read(WHOLE, { width: 70, height: 48 });
  expect(edited.progress[0]).toBe(0);
}, 30_000);

test("a file's own overview serves its scale and coarser ones", async () => {
  const overview = tiled(1751, 1201, () => 7, { [TAG.subfileType]: [1] });
  const { read, progress } = await opened(Buffer.concat(tiffParts([tiled(WIDTH, HEIGHT, greyAt), overview])));
  for (const step of [1, 2]) expect(await middle(read, step)).toEqual([40, 90, 140, 190]);
  for (const step of [4, 32]) expect(await middle(read, step)).toEqual([7, 7, 7, 7]);
  expect(progress).toEqual([]);
});

test('tiles that were never written are nodata', async () => {
  const { read } = await opened(Buffer.concat(tiffParts([tiled(WIDTH, HEIGHT, (x) => (x ? 50 : undefined))])));
  expect([...(await read({ x: 511, y: 0, width: 2, height: 1 })).data]).toEqual([0, 0, 0, 0, 50, 50, 50, 255]);
});
