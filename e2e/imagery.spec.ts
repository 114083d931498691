import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { writeZip } from '../src/formats/archive/zip';
import { painted } from '../src/imagery/testing/files';
import { placedAt, plainTiff } from '../src/imagery/testing/write-tiff';
import { drag, onPage, saved } from './support/editor';
import { colourAt, dropFiles } from './support/imagery';
import { asFile, openFiles } from './support/projects';
import { openSample, SAMPLE } from './support/sample';
import { button } from './support/stages';

const plain = (colour) =>
  painted(64, 48, () => colour)
    .png()
    .toBuffer();
const near = (colour) => colour.map((value) => expect.closeTo(value, -1.3));
const expectNames = (page: Page, names) =>
  expect.poll(async () => (await saved(page, 'image')).map(({ name }) => name)).toEqual(names);

test('the sample has clicks on its finished pictures and none on the rest, and guesses unasked', async ({ page }) => {
  await openSample(page);
  const [images, objects] = [await saved(page, 'image'), await saved(page, 'object')];
  const clicksOn = ({ id }) => objects.filter(({ imageId }) => imageId === id).map(({ click }) => click);
  expect(images.map((image) => [image.finished.length, image.heldOut, clicksOn(image).length])).toEqual(
    SAMPLE.map(({ role, objects }) =>
      role === 'unlabelled' ? [0, false, 0] : [2, role === 'held out', objects.length],
    ),
  );
  await expect.poll(() => colourAt(page, [20, 20])).toEqual([...Array(3).fill(expect.any(Number)), 255]);
  await expect.poll(async () => (await saved(page, 'machine')).length).toBeGreaterThan(0);
});

test('each kind of image is drawn upright, with a red dot in its place', async ({ page }) => {
  const dotted = (x, y) => (Math.hypot(x - 60, y - 10) < 8 ? [255, 0, 0] : [0, 0, 90]);
  const turned = () => painted(80, 40, dotted).withMetadata({ orientation: 6 });
  const tiles = { compression: 'jpeg', tile: true, tileWidth: 32, tileHeight: 32 };
  const kinds = [
    ['turned.jpg', turned().jpeg({ quality: 100 }), [30, 60]],
    ['turned.png', turned().png(), [30, 60]],
    ['turned.webp', turned().webp({ lossless: true }), [60, 10]],
    ['tiles.tif', painted(80, 40, dotted).tiff(tiles), [60, 10]],
    ['lzw.tif', painted(80, 40, dotted).tiff({ compression: 'lzw' }), [60, 10]],
  ];
  await page.goto('/');
  for (const [name, image, dot] of kinds) {
    await openFiles(page, asFile(name, await image.toBuffer()));
    await expect(page.getByRole('option', { selected: true })).toHaveAccessibleName(new RegExp(`^${name}`));
    await expect.poll(() => colourAt(page, dot), name).toEqual(near([255, 0, 0, 255]));
  }
});

test('the same images again are linked, and a namesake with other content is added', async ({ page }, info) => {
  const files = { 'a.png': await plain([9, 9, 9]), 'deep/b.png': await plain([200, 9, 9]) };
  for (const [name, bytes] of Object.entries(files)) {
    await mkdir(dirname(info.outputPath('flight', name)), { recursive: true });
    await writeFile(info.outputPath('flight', name), bytes);
  }
  await page.goto('/');
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  await dropFiles(page, info.outputPath('flight'));
  await expectNames(page, ['a.png', 'deep/b.png']);

  await page.getByTestId('open-folder').setInputFiles(info.outputPath('flight'));
  await expect(page.getByText('Linked 2 images')).toBeVisible();

  const zip = await writeZip([
    { name: 'a.png', content: await plain([9, 200, 9]) },
    { name: 'b.png', content: files['deep/b.png'] },
  ]);
  await openFiles(page, asFile('more.zip', Buffer.from(await zip.arrayBuffer())));
  await expectNames(page, ['a.png', 'deep/b.png', 'a (2).png']);
  await expect.poll(() => colourAt(page, [5, 5])).toEqual([9, 200, 9, 255]);
});

test('a GeoTIFF has coordinates, a scale bar and a choice of bands', async ({ page }) => {
  const samples = Uint8Array.from({ length: 100 * 100 * 4 }, (_, i) => [10, 20, 30, 240][i % 4]);
  // The middle of the raster is where UTM zone 33's central meridian crosses the equator. A pixel is 1 m.
  const file = plainTiff(100, 100, samples, placedAt(32633, 499_950, 50, 1));
  await page.goto('/');
  await openFiles(page, asFile('map.tif', file));
  await expect.poll(() => colourAt(page, [50, 50])).toEqual([10, 20, 30, 255]);

  const [[left], [right, top]] = [await onPage(page, [50, 50]), await onPage(page, [60, 40])];
  await page.mouse.move(right, top);
  await expect(page.getByText(/^0\.0000[89]\d° N, 15\.0000[89]\d° E$/)).toBeVisible();
  const bar = page.getByRole('img', { name: /^Scale bar/ });
  const { width } = await bar.locator('span').boundingBox();
  expect(width / parseFloat(await bar.innerText())).toBeCloseTo((right - left) / 10, 1);

  await expect(button(page, 'Project: map')).toBeVisible();
  await page.keyboard.press('g');
  await drag(page, [20, 20], [80, 60]);
  await expect(page.getByText(/^60(\.\d)? m × 40(\.\d)? m$/)).toBeVisible();

  await page.getByRole('button', { name: 'Bands 1 2 3' }).click();
  await page.getByRole('button', { name: /Red$/ }).click();
  await page.getByRole('option', { name: 'Band 4' }).click();
  await expect.poll(() => colourAt(page, [50, 50])).toEqual([240, 20, 30, 255]);
});
