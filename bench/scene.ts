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
import { cameraOf, clickAt, onPage, type Spot } from '../e2e/support/editor';
import { colourAt, dropFiles } from '../e2e/support/imagery';
import { LOOPBACK, serve } from '../src/cli/serve';
import { chromiumOptions } from './chromium';
import { PAVING, SIDE, writeScene } from './scene-files';

const PLACES = 6;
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
    const [x, y] = [5 + 12 * place, 70 - 11 * place].map((tiles) => tiles * PAVING.width);
    await page.getByRole('button', { name: 'Fit the image' }).click();
    await page.mouse.move(...(await onPage(page, [x + 256, y + 256])));
    while ((await cameraOf(page)).zoom < 0.7) {
      await page.mouse.wheel(0, -120);
      await page.waitForTimeout(100);
    }
    const cars = PAVING.objects.slice(0, 8).map(({ click }): Spot => [x + click.x, y + click.y]);
    const { height = 0 } = page.viewportSize() ?? {};
    for (const car of cars) {
      const [, top] = await onPage(page, car);
      if (top > 130 && top < height - 70) await clickAt(page, car);
    }
    await page.waitForTimeout(1000);
  }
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
  if (process.env.PINBOX_SCREENSHOT) await page.screenshot({ path: process.env.PINBOX_SCREENSHOT });
} finally {
  await context.close();
  server?.close();
  await rm(folder, { recursive: true });
}
