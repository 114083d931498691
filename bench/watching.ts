/**
 * What watching costs, in Chromium at 1280 × 720: how much the live views slow training, and the main thread's longest
 * tasks while objects are clicked during it.
 * Usage: tsx bench/watching.ts [backend]   It serves dist/studio, unless PINBOX_URL names a server.
 */
import { chromium, type Page } from '@playwright/test';
import { median, range } from 'd3-array';
import { clickAt } from '../e2e/support/editor';
import { button, EARLY_TEACHER, goToStage, openHarbour, pick, setUp, stepOf } from '../e2e/support/stages';
import { chromiumOptions } from './chromium';
import { costOf, nextFrames } from './editor-frames';
import { serveStudio } from './studio-server';

/** Open and closed views take turns, so that a machine's changing load falls on both alike. */
const ROUNDS = 5;
const TURN_MS = 4000;
const CLICKS = 30;

/** Waits for a report, and returns its step and the time in seconds. */
async function nextReport(page: Page): Promise<{ step: number; seconds: number }> {
  const seconds = await page.getByTestId('step').evaluate(
    (label) =>
      new Promise<number>((resolve) =>
        new MutationObserver(() => resolve(performance.now() / 1000)).observe(label, {
          subtree: true,
          characterData: true,
        }),
      ),
  );
  return { step: await stepOf(page), seconds };
}

async function secondsPerStep(page: Page, tab: string): Promise<number> {
  await pick(page, tab);
  await nextReport(page);
  const first = await nextReport(page);
  await page.waitForTimeout(TURN_MS);
  const last = await nextReport(page);
  return (last.seconds - first.seconds) / (last.step - first.step);
}

const { server, baseURL } = await serveStudio();
const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ baseURL, viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
page.setDefaultTimeout(120_000);

await openHarbour(page);
await goToStage(page, 'Train');
await setUp(page, process.argv[2] ?? 'auto', { ...EARLY_TEACHER, Steps: 100_000 });
await pick(page, '20 min');
await button(page, 'Train detector').click();
await page.getByRole('img', { name: 'Clean transport plan, as flows' }).waitFor();
console.log(await page.getByText(/^Running on/).innerText());

const ratios = [];
while (ratios.length < ROUNDS)
  ratios.push((await secondsPerStep(page, 'Live')) / (await secondsPerStep(page, 'Images')));
console.log(`A step with the live views open takes ${median(ratios)?.toFixed(2)} times as long as without.`);
console.log(`That is the median of ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')}.`);

const spots = range(CLICKS).map((i) => [40 + 75 * (i % 6), 40 + 100 * Math.floor(i / 6)] as const);
const clicking = await costOf(page, CLICKS, (i) => clickAt(page, spots[i]), 10);
await pick(page, 'Live');
await nextFrames(page, 2);
const watching = await costOf(page, CLICKS, () => nextReport(page));
console.log('Main-thread ms during training, at the 95th percentile. A frame holds one or more tasks.');
console.table({ clicking, watching });

await browser.close();
await server?.close();
