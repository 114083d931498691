/**
 * How long a 40,000 × 40,000 GeoTIFF takes to show, and the memory that it takes above the idle studio. Linux only.
 * Usage: tsx bench/scene.ts tiles|strips   It needs 6 GB of disk, and serves dist/studio unless PINBOX_URL names a server.
 */
import { readFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { range, sum } from 'd3-array';
import { cameraOf, clickAt, type Spot } from '../e2e/support/editor';
import { colourAt, dropFiles } from '../e2e/support/imagery';
import { LOOPBACK, serve } from '../src/cli/serve';
import { chromiumOptions } from './chromium';
import { PAVING, SIDE, writeScene } from './scene-files';

const PLACES = 4;
const CLICKS = 6;
/** Of the canvas, on the page. */
const MIDDLE = { x: 600, y: 390 };
const PORT = 4792;

/** Over all of the browser's processes, with shared pages counted once. */
async function megabytesOf(context: BrowserContext): Promise<() => Promise<number>> {
  const session = await context.browser()?.newBrowserCDPSession();
  const kilobytes = (pid: number) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    } catch {
      return 0; // The process has ended.
    }
  };
  return async () =>
    sum((await session?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [], ({ id }) => kilobytes(id)) / 1024;
}

async function untilDrawn(page: Page, spots: Spot[]): Promise<void> {
  for (const spot of spots) while ((await colourAt(page, spot))[3] !== 255) await page.waitForTimeout(50);
}

/** Zooms from the whole scene in to its pixels, at places far apart, and clicks the cars there. */
async function browseAndLabel(page: Page): Promise<void> {
  await page.getByLabel('Add a class').fill('car');
  await page.keyboard.press('Enter');
  for (const place of range(PLACES)) {
    await page.getByRole('button', { name: 'Fit the image' }).click();
    await page.mouse.move(MIDDLE.x + 40 * place - 80, MIDDLE.y + 70 * place - 140);
    while ((await cameraOf(page)).zoom < 0.4) await page.mouse.wheel(0, -120);
    const { x, y, zoom } = await cameraOf(page);
    const [left, top] = [MIDDLE.x - x, MIDDLE.y - y].map((at) => Math.floor(at / zoom / PAVING.width) * PAVING.width);
    for (const { click } of PAVING.objects.slice(0, CLICKS)) await clickAt(page, [left + click.x, top + click.y]);
  }
  await page.keyboard.press('g');
  await page.mouse.move(MIDDLE.x - 250, MIDDLE.y - 250);
  await page.mouse.down();
  await page.mouse.move(MIDDLE.x + 250, MIDDLE.y + 250, { steps: 3 });
  await page.mouse.up();
}

/** By its first steps, training has filled its pool of patches, which never grows. */
async function train(page: Page): Promise<void> {
  await page.getByRole('navigation', { name: 'Stages' }).getByText('Train', { exact: true }).click();
  await page.getByRole('button', { name: 'Train detector' }).click();
  await page
    .getByTestId('step')
    .getByText(/step ([3-9]|\d\d)/)
    .waitFor({ timeout: 600_000 });
}

const layout = process.argv[2] ?? 'tiles';
const folder = await mkdtemp(join(tmpdir(), 'pinbox-scene-'));
const server = process.env.PINBOX_URL ? undefined : await serve('dist/studio', PORT);
const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
  ...chromiumOptions(),
  viewport: { width: 1280, height: 720 },
  serviceWorkers: 'block',
});
try {
  await writeScene(layout, join(folder, 'scene.tif'));
  const page = await context.newPage();
  await page.goto(process.env.PINBOX_URL ?? `http://${LOOPBACK}:${PORT}/`);
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  const megabytes = await megabytesOf(context);
  const idle = await megabytes();

  async function measure(phase: string, work: () => Promise<void>): Promise<void> {
    const [start, samples] = [performance.now(), [megabytes()]];
    const sampling = setInterval(() => samples.push(megabytes()), 250);
    await work().finally(() => clearInterval(sampling));
    const seconds = (performance.now() - start) / 1000;
    const peak = Math.max(...(await Promise.all([...samples, megabytes()]))) - idle;
    console.log(`${layout}, ${phase}: ${seconds.toFixed(1)} s, at most ${Math.round(peak)} MB above idle`);
  }

  await measure('from the drop until the whole scene shows', async () => {
    await dropFiles(page, join(folder, 'scene.tif'));
    await untilDrawn(page, [
      [0.02 * SIDE, 0.02 * SIDE],
      [0.98 * SIDE, 0.98 * SIDE],
    ]);
  });
  await measure(`browsing and labelling at ${PLACES} places`, () => browseAndLabel(page));
  await measure('training a detector, tensors included', () => train(page));
} finally {
  await context.close();
  server?.close();
  await rm(folder, { recursive: true });
}
