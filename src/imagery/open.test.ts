import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { nodeHost } from '../cli/host';
import { createImagery } from './open';
import { opened, painted, pixelAt, sourceOf } from './testing/files';

describe('a window of a picture', () => {
  test('is the very pixels at full size', async () => {
    const colourAt = (x, y) => [(x * 37) % 256, (y * 91) % 256, (x * y) % 256];
    const { read } = await opened(await painted(31, 17, colourAt).png().toBuffer());
    const pixels = await read({ x: 5, y: 3, width: 26, height: 14 });
    for (let y = 0; y < 14; y++) {
      for (let x = 0; x < 26; x++) expect(pixelAt(pixels, x, y)).toEqual([...colourAt(x + 5, y + 3), 255]);
    }
  });

  test('keeps a spot in its place at any scale and offset', async () => {
    const spot = { x: 250.3, y: 199.8 };
    const glow = (x, y) => Math.round(255 * Math.exp(-((x + 0.5 - spot.x) ** 2 + (y + 0.5 - spot.y) ** 2) / 450));
    const { read } = await opened(
      await painted(501, 403, (x, y) => [glow(x, y), 0, 0])
        .png()
        .toBuffer(),
    );
    const number = (min, max) => fc.double({ min, max, noNaN: true });
    const lands = fc.asyncProperty(number(-30, 30), number(-30, 30), number(0.7, 9), async (dx, dy, step) => {
      const side = Math.ceil(200 / step);
      const window = { x: 150 + dx, y: 100 + dy, width: side * step, height: side * step };
      const { data } = await read(window, { width: side, height: side });
      let [mass, x, y] = [0, 0, 0];
      for (let i = 0; i < side * side; i++) {
        mass += data[4 * i];
        x += data[4 * i] * ((i % side) + 0.5);
        y += data[4 * i] * (Math.floor(i / side) + 0.5);
      }
      const miss = Math.hypot(window.x + (x / mass) * step - spot.x, window.y + (y / mass) * step - spot.y);
      expect(miss).toBeLessThan(0.03 * Math.max(1, step));
    });
    await fc.assert(lands, { numRuns: 40 });
  });

  test('shows a fine chequerboard as grey when it is reduced', async () => {
    const board = painted(300, 300, (x, y) => Array(3).fill(((x + y) % 2) * 255));
    const { read } = await opened(await board.png().toBuffer());
    const { data } = await read({ x: 0, y: 0, width: 297, height: 297 }, { width: 99, height: 99 });
    expect(data.every((value, i) => i % 4 === 3 || Math.abs(value - 128) <= 1)).toBe(true);
  });

  test('is clear past the edge, and not darkened up to it', async () => {
    const { read } = await opened(
      await painted(8, 8, () => [200, 100, 50])
        .png()
        .toBuffer(),
    );
    const pixels = await read({ x: -2, y: 0, width: 4, height: 4 }, { width: 16, height: 16 });
    expect([pixelAt(pixels, 7, 0), pixelAt(pixels, 8, 0)]).toEqual([
      [0, 0, 0, 0],
      [200, 100, 50, 255],
    ]);
    expect((await read({ x: 50, y: 0, width: 2, height: 2 })).data).toEqual(new Uint8ClampedArray(16));
  });

  test('takes no tint from the colour under clear pixels', async () => {
    const raw = { width: 2, height: 1, channels: 4 };
    const { read } = await opened(
      await sharp(Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 0), { raw })
        .png()
        .toBuffer(),
    );
    expect(pixelAt(await read(undefined, { width: 1, height: 1 }), 0, 0)).toEqual([255, 0, 0, 128]);
  });

  test('costs one decoding however many are read at once', async () => {
    const source = sourceOf(
      'a.png',
      await painted(4, 4, () => [1, 2, 3])
        .png()
        .toBuffer(),
    );
    const decodeImage = vi.fn(nodeHost.decodeImage);
    const imagery = createImagery({ ...nodeHost, decodeImage }, async () => source);
    const image = { id: 'a', name: 'a.png', width: 4, height: 4 };
    const read = () => imagery.read(image, { x: 0, y: 0, width: 4, height: 4 }, image);
    await Promise.all([read(), read()]);
    await read();
    expect(decodeImage).toHaveBeenCalledTimes(1);
  });
});

describe('each kind of picture', () => {
  const halves = () => painted(32, 16, (x) => (x < 16 ? [220, 40, 40] : [40, 40, 220]));
  const near = (colour) => colour.map((value) => expect.closeTo(value, -1));

  test.each([
    ['progressive JPEG', () => halves().jpeg({ progressive: true })],
    ['palette PNG', () => halves().png({ palette: true })],
    ['lossy WebP', () => halves().webp({ quality: 95 })],
    ['lossless WebP', () => halves().webp({ lossless: true })],
    [
      'WebP with an orientation, which browsers ignore,',
      () => halves().withMetadata({ orientation: 6 }).webp({ lossless: true }),
    ],
  ])('%s opens', async (_, encode) => {
    const { image, read } = await opened(await encode().toBuffer());
    expect(image).toMatchObject({ width: 32, height: 16 });
    expect(pixelAt(await read(), 28, 8)).toEqual(near([40, 40, 220, 255]));
  });

  test('a point on a red dot stays on it in a JPEG with orientation 6', async () => {
    const stored = painted(40, 20, (x, y) => (Math.hypot(x - 30, y - 5) < 4 ? [255, 0, 0] : [0, 0, 0]));
    const jpeg = stored.withMetadata({ orientation: 6 }).jpeg({ quality: 100, chromaSubsampling: '4:4:4' });
    const { image, read } = await opened(await jpeg.toBuffer());
    expect(image).toMatchObject({ width: 20, height: 40 });
    // A quarter turn clockwise takes column 30, row 5 to column 19 − 5, row 30.
    expect(pixelAt(await read(), 14, 30)).toEqual(near([255, 0, 0, 255]));
  });

  function bmp(bits, rows, palette, data) {
    const header = Buffer.alloc(54);
    header.write('BM');
    for (const [at, value] of [
      [10, 54 + palette.length],
      [14, 40],
      [18, 2],
      [22, rows],
      [28, bits],
    ])
      header.writeInt32LE(value, at);
    return Buffer.concat([header, Buffer.from(palette), Buffer.from(data)]);
  }

  test.each([
    ['24 bits, bottom up', bmp(24, 2, [], [0, 0, 0, 0, 0, 0, 9, 9, 0, 0, 0, 30, 20, 10, 9, 9])],
    ['4 bits, top down', bmp(4, -2, [0, 0, 0, 0, 30, 20, 10, 0], [0x01, 0, 0, 0, 0, 0, 0, 0])],
  ])('BMP of %s opens', async (_, file) => {
    const { data } = await (await opened(file)).read();
    expect([...data]).toEqual([0, 0, 0, 255, 10, 20, 30, 255, 0, 0, 0, 255, 0, 0, 0, 255]);
  });

  test('a PNG of 16 bits is stretched', async () => {
    const values = Uint16Array.from({ length: 100 * 60 }, (_, i) => 200 + (i % 100) * 28 + ((i * i) % 7));
    const grey = sharp(values, { raw: { width: 100, height: 60, channels: 1 } }).toColourspace('grey16');
    const pixels = await (await opened(await grey.png({ adaptiveFiltering: true }).toBuffer())).read();
    expect([0, 50, 99].map((x) => pixelAt(pixels, x, 41)[0])).toEqual(near([0, 128, 255]));
  });
});
