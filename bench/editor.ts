/**
 * How quick the editor is, in Chromium at 1280 × 720, with real pointer and key events.
 * Usage: tsx bench/editor.ts [50|5000|100000|images]...   It serves dist/studio, unless PINBOX_URL names a server.
 */
import { chromium, type Page } from '@playwright/test';
import { quantile, range } from 'd3-array';
import sharp from 'sharp';
import { canvasOf, clickAt, onPage, openRecords, type Spot } from '../e2e/support/editor';
import { CLASS_COLOURS } from '../src/project/classes';
import type { ImageRecord, ProjectRecord } from '../src/project/records';
import { chromiumOptions } from './chromium';
import { type Cost, costOf, nextFrames } from './editor-frames';
import { serveStudio } from './studio-server';

const STEPS = 40;
const OPENING_MS = 300_000;

const CLASSES = CLASS_COLOURS.slice(0, 3).map((colour, i): ProjectRecord => ({
  kind: 'class',
  id: `class ${i}`,
  order: i,
  name: `class ${i}`,
  colour,
}));

/** Grainy, so that it takes as long to decode as a photograph, round a grey that tells it from its neighbours. */
async function picture(side: number, grey = 100): Promise<Blob> {
  const noise = { type: 'gaussian', mean: grey, sigma: 6 } as const;
  const image = sharp({ create: { width: side, height: side, channels: 3, background: '#000', noise } });
  return new Blob([new Uint8Array(await image.jpeg({ quality: 90 }).toBuffer())]);
}

function imageRecord(i: number, side: number, { size }: Blob): ImageRecord {
  const [id, name, finished] = [`image ${i}`, `${i}.jpg`, i % 3 ? [] : CLASSES.map((record) => record.id)];
  return { kind: 'image', id, order: i, name, width: side, height: side, bytes: size, finished, heldOut: false };
}

/** One image filled with a grid of boxes, of which every other is a machine's. */
async function openBoxes(page: Page, count: number) {
  const [side, file] = [4096, await picture(4096)];
  const image = imageRecord(0, side, file);
  const columns = Math.ceil(Math.sqrt(count));
  const pitch = side / columns;
  const centre = (i: number): Spot => [((i % columns) + 0.5) * pitch, (Math.floor(i / columns) + 0.5) * pitch];
  const records = range(count).flatMap((i): ProjectRecord[] => {
    const [x, y] = centre(i);
    const box = { cx: x, cy: y, w: Math.min(0.8 * pitch, 60), h: Math.min(0.3 * pitch, 24), angle: i % 3 };
    const object = { kind: 'object', id: `${i}`, order: i, imageId: image.id, classId: CLASSES[i % 3].id } as const;
    if (i % 2) return [{ ...object, box }];
    return [
      { ...object, click: { x, y } },
      { kind: 'machine', id: object.id, box, source: 'pointobb', doubt: 0.5 },
    ];
  });
  await openRecords(page, [...CLASSES, image, ...records], new Map([[image.id, file]]), OPENING_MS);
  return { middle: centre(Math.floor(columns / 2) * (columns + 1)), pitch };
}

async function measureBoxes(page: Page, count: number): Promise<Record<string, Cost>> {
  const { mouse, keyboard } = page;
  const { middle, pitch } = await openBoxes(page, count);
  const [x, y] = await onPage(page, middle);
  const circle = (i: number) => mouse.move(x + 150 * Math.sin(i / 4), y + 100 - 100 * Math.cos(i / 4));
  const notch = (inwards: boolean) => mouse.wheel(0, inwards ? -100 : 100);
  const zoomIn = async (notches: number) => {
    await mouse.move(x, y);
    for (let i = 0; i < notches; i++) await notch(true);
    await nextFrames(page, 40);
  };
  async function whilePressed(button: 'left' | 'middle') {
    await mouse.move(x, y);
    await mouse.down({ button });
    const cost = await costOf(page, STEPS, circle);
    await mouse.move(x, y);
    await mouse.up({ button });
    return cost;
  }

  const costs: Record<string, Cost> = {};
  await zoomIn(0);
  costs['pan, all in view'] = await whilePressed('middle');
  costs.zoom = await costOf(page, STEPS, (i) => notch(i < STEPS / 2));
  await zoomIn(8);
  costs['pan, zoomed in'] = await whilePressed('middle');
  await keyboard.press('v');
  costs.drag = await whilePressed('left');
  await page.getByRole('group', { name: 'Selection' }).waitFor();
  costs['held turn key'] = await costOf(page, STEPS, () => keyboard.down('e'));
  await keyboard.up('e');
  await keyboard.press('c');
  // Between two rows, where every click makes an object.
  const spot = (i: number): Spot => [middle[0] + (i - STEPS / 2) * 16, middle[1] + pitch / 2];
  costs['add an object'] = await costOf(page, STEPS, (i) => clickAt(page, spot(i)), 8);
  await page.getByRole('option', { name: `${(count + STEPS).toLocaleString('en')} objects` }).waitFor();
  return costs;
}

const GREYS = [40, 100, 160, 220];

/** From the key going down to the end of the first frame that shows a picture of this grey. */
async function timeToShow(page: Page, grey: number): Promise<number> {
  const watch = await canvasOf(page).evaluateHandle((canvas, wanted) => {
    const probe = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
    const layer = canvas.querySelector('canvas') as HTMLCanvasElement;
    const pressed = new Promise<Event>((resolve) =>
      addEventListener('keydown', resolve, { once: true, capture: true }),
    );
    const time = pressed.then(async ({ timeStamp }) => {
      do {
        await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve));
        probe.reset();
        probe.drawImage(layer, layer.width / 2, layer.height / 2, 1, 1, 0, 0, 1, 1);
      } while (Math.abs(probe.getImageData(0, 0, 1, 1).data[1] - wanted) > 25);
      return performance.now() - timeStamp;
    });
    return { time };
  }, grey);
  await page.keyboard.press('d');
  return watch.evaluate(({ time }) => time);
}

/** 5,000 images. Those that are opened have 1,024 px a side and 100 boxes, and the rest are small. */
async function measureImages(page: Page): Promise<Record<string, Partial<Cost>>> {
  const large = await Promise.all(GREYS.map((grey) => picture(1024, grey)));
  const small = await picture(32);
  const files = range(5000).map((i) => (i <= 2 * STEPS ? large[i % GREYS.length] : small));
  const images = files.map((file, i) => imageRecord(i, file === small ? 32 : 1024, file));
  const objects = range(100 * (2 * STEPS + 1)).map((i): ProjectRecord => {
    const box = { cx: 50 + (i % 10) * 100, cy: 50 + (Math.floor(i / 10) % 10) * 100, w: 60, h: 24, angle: i % 3 };
    return {
      kind: 'object',
      id: `${i}`,
      order: i,
      imageId: images[Math.floor(i / 100)].id,
      classId: CLASSES[0].id,
      box,
    };
  });
  await openRecords(
    page,
    [...CLASSES, ...images, ...objects],
    new Map(images.map(({ id }, i) => [id, files[i]])),
    OPENING_MS,
  );
  await page.getByTestId('save-state').getByText('Saved').waitFor({ timeout: OPENING_MS });

  const times: number[] = [];
  for (const i of range(1, STEPS + 1)) {
    // A third of a second on each image, as when leafing through them.
    await nextFrames(page, 20);
    times.push(await timeToShow(page, GREYS[i % GREYS.length]));
  }
  const next = await costOf(page, STEPS, () => page.keyboard.press('d'), 6);
  await page.getByRole('listbox', { name: 'Images' }).hover();
  const scroll = await costOf(page, STEPS, () => page.mouse.wheel(0, 120));
  await page.getByPlaceholder('Find').focus();
  const filter = await costOf(page, STEPS, (i) => page.keyboard.press(i % 4 < 2 ? `${i % 7}` : 'Backspace'));
  return { 'next image': next, 'next image, key to picture': { clock: quantile(times, 0.95) }, scroll, filter };
}

const { server, baseURL } = await serveStudio();
const browser = await chromium.launch(chromiumOptions());
for (const part of process.argv.length > 2 ? process.argv.slice(2) : ['50', '5000', '100000', 'images']) {
  const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  const costs = await (part === 'images' ? measureImages(page) : measureBoxes(page, Number(part)));
  console.log(`\n${part === 'images' ? '5000 images' : `${part} boxes`}: main-thread ms at the 95th percentile`);
  const rounded = (cost: object) =>
    Object.fromEntries(Object.entries(cost).map(([key, ms]) => [key, Math.round(10 * ms) / 10]));
  console.table(Object.fromEntries(Object.entries(costs).map(([name, cost]) => [name, rounded(cost)])));
  await page.close();
}
await browser.close();
await server?.close();
