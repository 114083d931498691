/**
 * Records the README's moving picture: the studio at work on the drawn sample, with its default settings.
 * Usage: tsx bench/readme-picture.ts   It serves dist/studio, unless PINBOX_URL names a server.
 */
import { chromium } from '@playwright/test';
import { sort } from 'd3-array';
import sharp from 'sharp';
import { onPage } from '../e2e/support/editor';
import { openSample, SAMPLE } from '../e2e/support/sample';
import { button, goToStage } from '../e2e/support/stages';
import { distance } from '../src/geometry/point';
import { SAMPLE_CLASSES } from '../src/imagery/sample';
import { chromiumOptions } from './chromium';
import { serveStudio } from './studio-server';

const OUT = 'docs/studio.webp';
const VIEWPORT = { width: 1160, height: 720 };
const CAPTION_HEIGHT = 44;
const CLICKS = 12;
/** How far along training is, in percent, at each picture of it. The teacher starts at about a third. */
const TRAINING_PERCENTS = [50, 60, 70, 80, 90];

const { server, baseURL } = await serveStudio();
const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage({ baseURL, viewport: VIEWPORT, serviceWorkers: 'block' });
page.setDefaultTimeout(120_000);

const frames: { picture: Buffer; ms: number }[] = [];

/** `pointer` is on the page. Screenshots leave the real one out. */
async function record(caption: string, ms: number, pointer?: [x: number, y: number]): Promise<void> {
  const { width, height } = VIEWPORT;
  const overlay = `<svg width="${width}" height="${height + CAPTION_HEIGHT}">
    <text x="50%" y="${height + 29}" text-anchor="middle" font-family="sans-serif" font-size="20" fill="#fff">${caption}</text>
    ${pointer ? `<path transform="translate(${pointer.join()})" d="M0 0v22l6-5 4 9 4-2-4-9h8z" fill="#fff" stroke="#000"/>` : ''}
  </svg>`;
  const picture = await sharp(await page.screenshot())
    .extend({ bottom: CAPTION_HEIGHT, background: '#14171f' })
    .composite([{ input: Buffer.from(overlay) }])
    .toBuffer();
  frames.push({ picture, ms });
}

/** Time for tiles, guesses and marks to be drawn. */
const settle = () => page.waitForTimeout(700);

await openSample(page);
await button(page, 'Dismiss').click();
await page.getByText('Guessing').waitFor();
await page.getByText('Guessing').waitFor({ state: 'hidden' });
const scene = SAMPLE.find(({ role }) => role === 'unlabelled') ?? SAMPLE[0];
await page.getByRole('option', { name: scene.name }).click();
await settle();
const middle = { x: scene.width / 2, y: scene.height / 2 };
const nearest = sort(scene.objects, ({ click }) => distance(click, middle)).slice(0, CLICKS);
await button(page, 'Zoom in').click();
for (const [i, { click, className }] of sort(nearest, ({ click }) => click.x).entries()) {
  await page.keyboard.press(String(SAMPLE_CLASSES.indexOf(className) + 1));
  const pointer = await onPage(page, [click.x, click.y]);
  await page.mouse.click(...pointer);
  await page.keyboard.press('Escape');
  await settle();
  await record('One click becomes an oriented box', i + 1 < CLICKS ? 400 : 1200, pointer);
}

await page.keyboard.press('0');
await goToStage(page, 'Train');
await button(page, 'Train detector').click();
for (const percent of TRAINING_PERCENTS) {
  await page.getByText(new RegExp(`^training ${percent / 10}\\d%`)).waitFor();
  await record('A detector trains in the tab, on the unlabelled pictures too (sped up)', 1000);
}

await button(page, 'Train again').waitFor();
await button(page, 'Detect').click();
await page.getByText(/^Detection is done/).waitFor();
await button(page, 'Dismiss').click();
for (const ms of [1800, 1400, 2200]) {
  await button(page, 'Zoom in').click();
  await page.mouse.move(0, 0);
  await settle();
  await record('It finds the rest', ms);
  await button(page, 'Next image').click();
}
await browser.close();
await server?.close();

const pictures = frames.map(({ picture }) => picture);
const { size } = await sharp(pictures, { join: { animated: true } })
  .webp({ quality: 85, effort: 5, minSize: true, delay: frames.map(({ ms }) => ms) })
  .toFile(OUT);
console.log(`${OUT}: ${frames.length} frames, ${Math.round(size / 1000)} kB.`);
