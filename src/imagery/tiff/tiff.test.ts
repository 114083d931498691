import { deflateSync } from 'node:zlib';
import { max } from 'd3-array';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { transformPoint } from '../../geometry/affine';
import { opened, painted, pixelAt } from '../testing/files';
import { placedAt, plainDirectory, plainTiff, TAG, tiffParts } from '../testing/write-tiff';

const shown = async (file, options?) => [...(await (await opened(file, options)).read()).data];
const CLEAR = [0, 0, 0, 0];

describe('layouts', () => {
  const colourAt = (x, y) => [x, y, 90];
  const tile = { tile: true, tileWidth: 64, tileHeight: 64 };

  test.each([
    ['uncompressed strips', { compression: 'none' }],
    ['LZW strips', { compression: 'lzw' }],
    ['PackBits strips', { compression: 'packbits' }],
    ['Deflate tiles in a BigTIFF', { compression: 'deflate', bigtiff: true, ...tile }],
    ['JPEG strips', { compression: 'jpeg', quality: 85 }],
    ['JPEG tiles with overviews', { compression: 'jpeg', quality: 85, pyramid: true, ...tile }],
    ['JPEG tiles in RGB', { compression: 'jpeg', quality: 95, ...tile }],
    ['WebP tiles', { compression: 'webp', quality: 95, ...tile }],
  ])('%s, of a size that is no multiple of the block, read as in libtiff', async (_, layout) => {
    const file = await painted(201, 147, colourAt).tiff(layout).toBuffer();
    const expected = await sharp(file).ensureAlpha().raw().toBuffer();
    const data = await shown(file);
    expect(data).toHaveLength(201 * 147 * 4);
    // JPEG decoders round differently.
    expect(max(data, (value, i) => Math.abs(value - expected[i]))).toBeLessThanOrEqual(layout.quality ? 2 : 0);
  });

  test('bands in separate planes', async () => {
    const { tags } = plainDirectory(2, 1, new Uint8Array(6), { [TAG.planar]: [2] });
    const blocks = [Uint8Array.of(1, 2), Uint8Array.of(3, 4), Uint8Array.of(5, 6)];
    expect(await shown(Buffer.concat(tiffParts([{ tags, blocks }])))).toEqual([1, 3, 5, 255, 2, 4, 6, 255]);
  });

  test('big-endian 16 bits with a predictor', async () => {
    // The differences of 200, 400 and 1200. Adding the first two carries into the high byte.
    const differences = Uint8Array.of(0, 200, 0, 200, 3, 32);
    const { tags } = plainDirectory(3, 1, new Uint16Array(3), { [TAG.compression]: [8], [TAG.predictor]: [2] });
    const data = await shown(Buffer.concat(tiffParts([{ tags, blocks: [deflateSync(differences)] }], false)));
    expect([data[0], data[4], data[8]]).toEqual([0, 51, 255]);
  });

  test.each([
    ['compression 34712', { [TAG.compression]: [34712] }],
    ['colour space 5', { [TAG.photometric]: [5] }],
    ['complex samples', { [TAG.format]: [5] }],
  ])('%s is refused by name', async (cause, tags) => {
    await expect(opened(plainTiff(1, 1, new Uint8Array(1), tags))).rejects.toThrow(`test: a TIFF with ${cause}`);
  });

  test('a damaged strip is blamed on the file', async () => {
    const { read } = await opened(plainTiff(4, 4, new Uint8Array(16), { [TAG.compression]: [8] }));
    await expect(read()).rejects.toThrow(/^test: the TIFF is damaged at row 0/);
  });
});

describe('colours', () => {
  test('16-bit values from 200 to 3,000 are visible, and a patch of 65,535 is white', async () => {
    const valueAt = (x, y) => (x < 40 && y < 40 ? 65_535 : 200 + (2800 * x) / 99);
    const values = Uint16Array.from({ length: 100 * 100 }, (_, i) => valueAt(i % 100, i / 100));
    const { read } = await opened(plainTiff(100, 100, values));
    const pixels = await read();
    expect(pixelAt(pixels, 10, 10)).toEqual([255, 255, 255, 255]);
    expect([0, 50, 99].map((x) => pixelAt(pixels, x, 80)[0])).toEqual([0, expect.closeTo(128, -1), 255]);
  });

  test('the stretch finds the one tile with data in a scene of nodata', async () => {
    const layout = { [TAG.width]: [5120], [TAG.height]: [5120], [TAG.tileWidth]: [256], [TAG.tileHeight]: [256] };
    const ramp = Uint16Array.from({ length: 256 * 256 }, (_, i) => 1000 + (i % 256));
    const {
      tags,
      blocks: [data],
    } = plainDirectory(256, 256, ramp, layout);
    const blocks = Array(400).fill(new Uint8Array()).with(3, data);
    const { read } = await opened(Buffer.concat(tiffParts([{ tags, blocks }])));
    expect((await read({ x: 3 * 256 + 128, y: 0, width: 1, height: 1 })).data[0]).toBeCloseTo(128, -1);
  });

  test('NaN and tagged nodata are clear, and stay out of the stretch', async () => {
    const values = Float32Array.of(NaN, -3.4e38, -20, -10);
    const data = await shown(plainTiff(4, 1, values, { [TAG.nodata]: '-3.4e38' }));
    expect(data).toEqual([...CLEAR, ...CLEAR, 0, 0, 0, 255, 255, 255, 255, 255]);
  });

  test('a pixel is nodata only when all of its bands are', async () => {
    const data = await shown(plainTiff(2, 1, Uint8Array.of(0, 0, 0, 0, 9, 0), { [TAG.nodata]: '0' }));
    expect(data).toEqual([...CLEAR, 0, 9, 0, 255]);
  });

  test('alpha hides a pixel, but near infrared tagged as alpha does not', async () => {
    const withFourth = (band) =>
      plainTiff(4, 1, Uint8Array.from(band.flatMap((value) => [7, 8, 9, value])), { [TAG.extraSamples]: [2] });
    expect((await shown(withFourth([0, 255, 255, 255]))).slice(0, 8)).toEqual([...CLEAR, 7, 8, 9, 255]);
    expect((await shown(withFourth([0, 90, 140, 200]))).slice(0, 8)).toEqual([7, 8, 9, 255, 7, 8, 9, 255]);
  });

  test('a mask hides a pixel', async () => {
    const mask = plainDirectory(2, 1, new Uint8Array(2), { [TAG.subfileType]: [4], [TAG.bits]: [1] });
    const parts = tiffParts([plainDirectory(2, 1, Uint8Array.of(5, 6)), { ...mask, blocks: [Uint8Array.of(0x40)] }]);
    expect(await shown(Buffer.concat(parts))).toEqual([...CLEAR, 6, 6, 6, 255]);
  });

  test('a palette is looked up', async () => {
    const map = Array(768)
      .fill(0)
      .with(3, 0xffff)
      .with(256 + 3, 0x8080);
    const file = plainTiff(1, 1, Uint8Array.of(3), { [TAG.photometric]: [3], [TAG.colourMap]: map });
    expect(await shown(file)).toEqual([255, 128, 0, 255]);
  });

  test('the chosen bands are shown, else those that GDAL names', async () => {
    const items = ['Blue', 'Green', 'Red'].map(
      (colour, i) => `<Item name="COLORINTERP" sample="${i}">${colour}</Item>`,
    );
    const metadata = { [TAG.gdalMetadata]: `<GDALMetadata>${items.join('')}</GDALMetadata>` };
    const file = plainTiff(1, 1, Uint8Array.of(10, 20, 30, 40, 50), metadata);
    expect(await shown(file)).toEqual([30, 20, 10, 255]);
    expect(await shown(file, { bands: [4, 2, 1] })).toEqual([50, 30, 20, 255]);
  });
});

describe('placement', () => {
  const georeferenceOf = async (tags) => (await opened(plainTiff(4, 4, new Uint8Array(16), tags))).image.georeference;
  const mapped = async (tags, x, y) => transformPoint((await georeferenceOf(tags)).toMap, { x, y });

  test('two rasters that differ only in PixelIsPoint have origins half a pixel apart', async () => {
    expect(await mapped(placedAt(32633, 5e5, 6e6, 10, { 1025: 1 }), 0, 0)).toEqual({ x: 500_000, y: 6_000_000 });
    expect(await mapped(placedAt(32633, 5e5, 6e6, 10, { 1025: 2 }), 0, 0)).toEqual({ x: 499_995, y: 6_000_005 });
  });

  test('a tie point may be at any pixel', async () => {
    const tags = { ...placedAt(32633, 0, 0, 10), [TAG.tiePoint]: { doubles: [2, 3, 0, 1000, 2000, 0] } };
    expect(await mapped(tags, 0, 0)).toEqual({ x: 980, y: 2030 });
  });

  test('a transformation may turn the raster', async () => {
    const doubles = [3, 4, 0, 100, 5, -6, 0, 200, 0, 0, 0, 0, 0, 0, 0, 1];
    expect(await mapped({ [TAG.transformation]: { doubles } }, 1, 10)).toEqual({ x: 143, y: 145 });
  });

  test('keeps the EPSG code, and guesses no system for an unknown one', async () => {
    expect((await georeferenceOf(placedAt(32633, 0, 0, 1))).crs.epsg).toBe(32633);
    expect((await georeferenceOf(placedAt(99, 0, 0, 1))).crs).toBeUndefined();
  });
});
