/**
 * The whole job in Chromium on WebGPU, on a real data set: clicks on every other image, PointOBB for 3 minutes and
 * SOOD++ for about 15. It leaves screenshots, the exported labels and the model in the output folder.
 *
 *     tsx bench/whole-job.ts SPLIT OUT [ADDRESS]      with the studio being served
 */
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { groups } from 'd3-array';
import { exportLabels, importLabels } from '../e2e/support/labels';
import { button, goToStage, pick, setUp } from '../e2e/support/stages';
import { downloaded, finishedTrace } from '../e2e/support/whole-job';
import { DEFAULT_PORT } from '../src/cli/serve';
import { chromiumOptions } from './chromium';

const MINUTES = 60_000;
const DETECTOR_STEP_FLOP = 5.5e9;
const [split, out, address = `http://127.0.0.1:${DEFAULT_PORT}/`] = process.argv.slice(2);
await mkdir(join(out, 'boxes'), { recursive: true });

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
page.setDefaultTimeout(5 * MINUTES);
const shot = (name: string) => page.screenshot({ path: join(out, `${name}.png`) });
const report = (name: string, { backend, losses, scores }: Awaited<ReturnType<typeof finishedTrace>>) =>
  console.log(
    name,
    `after ${(performance.now() / MINUTES).toFixed(1)} min`,
    JSON.stringify({ backend, last: losses.at(-1), heldOut: scores?.mAP50 }),
  );

await page.goto(address);
await page.getByTestId('open-folder').setInputFiles(join(split, 'images'));
await page.getByRole('application', { name: 'Canvas' }).waitFor();
const [header, ...rows] = (await readFile(join(split, 'clicks.csv'), 'utf8')).trim().split('\n');
const half = groups(rows, (row) => row.split(',')[0]).flatMap(([, here], i) => (i % 2 ? [] : here));
await importLabels(page, { 'clicks.csv': [header, ...half].join('\n') }, true);

await goToStage(page, 'Learn');
await pick(page, 'PointOBB');
await pick(page, '3 min');
await setUp(page, 'webgpu');
await button(page, 'Learn boxes').click();
await button(page, 'See how a box is chosen').click();
await page.getByText(/phase [23] of 3/).waitFor();
await shot('learning');
const learnt = await finishedTrace(page, 'Learn again', 10 * MINUTES);
report('Boxes', learnt);

await goToStage(page, 'Train');
// The studio offers no limit of 15 minutes, so the steps are counted from the speed just measured.
await pick(page, '20 min');
await setUp(page, 'webgpu', { Steps: Math.round((5 * learnt.losses.at(-1).flop) / DETECTOR_STEP_FLOP) });
await button(page, 'Train detector').click();
await page.getByText(/training [89]\d%/).waitFor({ timeout: 20 * MINUTES });
await shot('training');
report('Detector', await finishedTrace(page, 'Train again', 10 * MINUTES));
await writeFile(join(out, 'model.pinbox'), await downloaded(page, 'Save model'));

await goToStage(page, 'Export');
for (const [name, file] of await exportLabels(page, 'DOTA'))
  await writeFile(join(out, 'boxes', basename(name)), await file.text());
console.log('YOLO-OBB files', (await exportLabels(page, 'YOLO-OBB')).size);

await goToStage(page, 'Train');
await page.getByRole('button', { name: /Where to look/ }).click();
await page.getByRole('option', { name: 'Unfinished images' }).click();
await button(page, 'Detect').click();
await expect(page.getByText(/Detection is done/)).toBeVisible({ timeout: 15 * MINUTES });
console.log(await page.getByText(/Detection is done/).innerText());
await shot('detected');
await browser.close();
