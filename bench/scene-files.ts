/** Writes huge GeoTIFFs, paved with the sample's first picture. */
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { deflateSync } from 'node:zlib';
import { range } from 'd3-array';
import sharp from 'sharp';
import { sampleScenes } from '../src/imagery/sample';
import { type Directory, placedAt, TAG, type Tags, tiffParts } from '../src/imagery/testing/write-tiff';

export const SIDE = 40_000;
export const [PAVING] = sampleScenes();

const TILE = PAVING.width;

const rgbTags = (side: number, isOverview = side < SIDE): Tags => ({
  [TAG.width]: [side],
  [TAG.height]: [side],
  [TAG.bits]: [8, 8, 8],
  [TAG.samples]: [3],
  [TAG.photometric]: [2],
  ...(isOverview ? { [TAG.subfileType]: [1] } : placedAt(32633, 400_000, 6_650_000, 0.1)),
});

/** RGB of the picture, reduced `factor` times and repeated to fill `width` × `TILE`. */
async function paving(factor: number, width: number): Promise<Buffer> {
  const side = TILE / factor;
  const picture = sharp(PAVING.draw().data, { raw: { width: TILE, height: TILE, channels: 4 } });
  const small = await picture.resize(side).removeAlpha().raw().toBuffer();
  const rowOf = (y: number) => small.subarray(3 * side * (y % side), 3 * side * ((y % side) + 1));
  return Buffer.concat(range(TILE).map((y) => Buffer.alloc(3 * width, rowOf(y))));
}

const tiledTags = (side: number, isOverview?: boolean): Tags => ({
  ...rgbTags(side, isOverview),
  [TAG.compression]: [8],
  [TAG.tileWidth]: [TILE],
  [TAG.tileHeight]: [TILE],
});

async function tiledLevel(factor: number): Promise<Directory> {
  const side = Math.ceil(SIDE / factor);
  return {
    tags: tiledTags(side),
    blocks: Array<Buffer>(Math.ceil(side / TILE) ** 2).fill(deflateSync(await paving(factor, TILE))),
  };
}

/** Uncompressed, as GDAL writes when it is given no options. */
async function oneRowStrips(): Promise<Directory> {
  const rows = await paving(1, SIDE);
  const blocks = range(SIDE).map((y) => rows.subarray(3 * SIDE * (y % TILE), 3 * SIDE * ((y % TILE) + 1)));
  return { tags: { ...rgbTags(SIDE), [TAG.rowsPerStrip]: [1] }, blocks };
}

export async function writeScene(layout: string, path: string): Promise<void> {
  const directories = layout === 'strips' ? [oneRowStrips()] : range(8).map((level) => tiledLevel(2 ** level));
  await pipeline(tiffParts(await Promise.all(directories)), createWriteStream(path));
}

/** With no overviews. One row of tiles in `rowsApart` is paved. The rest are nodata, but are stored and must be unpacked. */
export async function writeStripedScene(side: number, rowsApart: number, path: string): Promise<void> {
  const [paved, empty] = [await paving(1, TILE), Buffer.alloc(3 * TILE * TILE)].map((tile) => deflateSync(tile));
  const across = Math.ceil(side / TILE);
  const blocks = range(across).flatMap((row) => Array<Buffer>(across).fill(row % rowsApart ? empty : paved));
  await pipeline(
    tiffParts([{ tags: { ...tiledTags(side, false), [TAG.nodata]: '0' }, blocks }]),
    createWriteStream(path),
  );
}
