/**
 * How storage scales: a project of 10,000 images and 500,000 objects against one a tenth its size, in Chromium with a
 * profile on disk. Usage: tsx bench/storage.ts [IMAGES...]   It serves dist/studio, unless PINBOX_URL names a server.
 */
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { median, range } from 'd3-array';
import sharp from 'sharp';
import { preview } from 'vite';
import { canvasOf } from '../e2e/support/editor';
import { writeArchive } from '../src/formats/archive/write';
import { newId } from '../src/project/edit';
import type { ProjectRecord } from '../src/project/records';
import { chromiumOptions } from './chromium';

const OBJECTS_PER_IMAGE = 50;
const EDITS = 9;

async function archiveOf(imageCount: number): Promise<Uint8Array> {
  const picture = sharp({ create: { width: 256, height: 256, channels: 3, background: '#486' } });
  const png = new Blob([new Uint8Array(await picture.png().toBuffer())]);
  const classId = newId();
  const ids = range(imageCount).map(newId);
  const records = ids.flatMap((id, order): ProjectRecord[] => [
    {
      kind: 'image',
      id,
      order,
      name: `${order}.png`,
      width: 256,
      height: 256,
      bytes: png.size,
      finished: [],
      heldOut: false,
    },
    ...range(OBJECTS_PER_IMAGE).map((i): ProjectRecord => {
      const box = {
        cx: 10 + 4.7 * i,
        cy: 20 + (order % 200) + Math.sin(i),
        w: 9.3,
        h: 3.1,
        angle: Math.cos(order + i),
      };
      return { kind: 'object', id: newId(), order: i, imageId: id, classId, box };
    }),
  ]);
  records.push({ kind: 'class', id: classId, order: 0, name: 'car', colour: '#ffd23f' });
  const images = new Map(ids.map((id) => [id, png]));
  const zip = await writeArchive({ name: 'Large', records, sightings: [], images, models: new Map() });
  return new Uint8Array(await zip.arrayBuffer());
}

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

async function untilReady(page: Page): Promise<void> {
  await canvasOf(page).waitFor();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.getByRole('button', { name: 'Saved', exact: true }).waitFor();
}

/** From "Saving…" to "Saved", timed in the page. */
async function timeToSave(page: Page, className: string): Promise<number> {
  await page.getByLabel('Add a class').fill(className);
  const timing = await page.getByTestId('save-state').evaluateHandle((state) => ({
    elapsed: new Promise<number>((resolve) => {
      let started = 0;
      new MutationObserver(() => {
        started ||= performance.now();
        if (state.textContent === 'Saved') resolve(performance.now() - started);
      }).observe(state, { subtree: true, childList: true, characterData: true });
    }),
  }));
  await page.keyboard.press('Enter');
  return timing.evaluate(({ elapsed }) => elapsed);
}

async function measure(page: Page, archivePath: string): Promise<Record<string, number>> {
  const download = (name: string | RegExp) =>
    millisecondsOf(() => Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]));
  await page.goto('/');
  await page.getByTestId('save-state').waitFor();
  const unpack = await millisecondsOf(() =>
    page
      .getByTestId('open-files')
      .setInputFiles(archivePath)
      .then(() => untilReady(page)),
  );
  const open = await millisecondsOf(() => page.reload().then(() => untilReady(page)));
  const saves: number[] = [];
  for (const i of range(EDITS)) saves.push(await timeToSave(page, `class ${i}`));
  await page.getByRole('button', { name: /^Project: / }).click();
  await page.getByRole('menuitem', { name: 'Save an archive' }).click();
  const archive = await download(/^Save [\d,]+ images/);
  await untilReady(page);
  await page.getByRole('navigation', { name: 'Stages' }).getByText('Export').click();
  const dota = await download('Download DOTA');
  const save = Math.round(median(saves) ?? NaN);
  return {
    'open an archive': unpack,
    'open after a reload': open,
    'save an edit': save,
    'save an archive': archive,
    'export DOTA': dota,
  };
}

const server = process.env.PINBOX_URL ? undefined : await preview({ preview: { host: '127.0.0.1' } });
const baseURL = process.env.PINBOX_URL ?? server?.resolvedUrls?.local[0];
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const table: Record<string, Record<string, number>> = {};
for (const size of sizes) {
  const folder = await mkdtemp(join(tmpdir(), 'pinbox-'));
  const archivePath = join(folder, 'large.pinbox.zip');
  await writeFile(archivePath, await archiveOf(size));
  const options = { ...chromiumOptions(), baseURL, serviceWorkers: 'block' as const };
  const context = await chromium.launchPersistentContext(join(folder, 'profile'), options);
  context.setDefaultTimeout(600_000);
  for (const [task, ms] of Object.entries(await measure(context.pages()[0], archivePath))) {
    const row = (table[task] ??= {});
    row[`${size} images, ms`] = ms;
    if (size !== sizes[0]) row[`${size} ÷ ${sizes[0]}`] = Number((ms / row[`${sizes[0]} images, ms`]).toFixed(1));
  }
  console.table(table);
  await context.close();
  await rm(folder, { recursive: true });
}
await server?.close();
