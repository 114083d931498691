/** Training checkpoints itself every 15 s, so each of these takes at least that long. */
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { saved } from '../support/editor';
import { button, goToStage, HARBOUR, openHarbour, pick, setUp, stepOf } from '../support/stages';

test.setTimeout(240_000);

const PATIENT = { timeout: 120_000 };

const jobsWorker = (page) => page.workers().findLast((worker) => worker.url().includes('jobs.worker'));

async function trainUntilCheckpoint(page, backend) {
  await openHarbour(page);
  await goToStage(page, 'Train');
  await setUp(page, backend);
  await button(page, 'Train detector').click();
  const keys = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open('pinbox'));
      return (await result(database.transaction('values').objectStore('values').getAllKeys())).flat();
    });
  await expect.poll(keys, PATIENT).toContain('unfinished/train');
}

/** Stops the run once it has made a step, and returns that step's number. */
async function stopAfterAStep(page) {
  await expect(page.getByRole('progressbar', { name: /^Learning/ })).toBeVisible(PATIENT);
  const step = await stepOf(page);
  await button(page, 'Stop').click();
  await expect(button(page, 'Train again')).toBeVisible(PATIENT);
  return step;
}

test('training resumes after a reload, and its model outlasts another', async ({ page }) => {
  await trainUntilCheckpoint(page, 'wasm');
  await page.reload();
  await goToStage(page, 'Train');
  const savedAt = Number((await page.getByText(/It was saved at step/).innerText()).replace(/\D/g, ''));
  expect(savedAt).toBeGreaterThan(1);
  await button(page, 'Resume').click();
  await expect.poll(() => stepOf(page), PATIENT).toBeGreaterThan(savedAt);
  await stopAfterAStep(page);

  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  await page.reload();
  await goToStage(page, 'Train');
  await expect(button(page, 'Save model')).toBeVisible();
  await expect(button(page, 'Resume')).toBeHidden();
});

const MISHAPS = {
  'a crashed worker': [
    'wasm',
    () =>
      void setTimeout(() => {
        throw new Error('Out of memory');
      }),
  ],
  'a lost device': [
    'webgpu',
    () => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function () {
        this.destroy();
        return createCommandEncoder.call(this);
      };
    },
  ],
} as const;

for (const [name, [backend, strike]] of Object.entries(MISHAPS)) {
  test(`training goes on from its checkpoint after ${name}`, async ({ page }) => {
    await trainUntilCheckpoint(page, backend);
    await jobsWorker(page).evaluate(strike);
    await expect(page.getByText(/Training was interrupted/)).toBeVisible(PATIENT);
    expect(await stopAfterAStep(page)).toBeGreaterThan(2);
  });
}

test('detection over a scene keeps what it found at a reload, and resumes without doubles', async ({ page }) => {
  await openHarbour(page);
  await goToStage(page, 'Train');
  await setUp(page, 'wasm', { Steps: 60, 'burn-in': 1 });
  await button(page, 'Train detector').click();
  await expect(button(page, 'Detect')).toBeVisible(PATIENT);

  await pick(page, 'Images');
  const { width, height, data } = HARBOUR[2].draw();
  const strip = sharp(data, { raw: { width, height, channels: 4 } }).extend({
    right: 31 * width,
    extendWith: 'repeat',
  });
  await page
    .getByTestId('open-files')
    .setInputFiles({ name: 'scene.jpg', mimeType: '', buffer: await strip.jpeg().toBuffer() });
  await expect(page.getByText(/16,?384 × 512/)).toBeVisible();
  await page.getByRole('button', { name: 'Where to look' }).click();
  await page.getByRole('option', { name: 'The open image' }).click();
  await button(page, 'Detect').click();
  await expect
    .poll(async () => (await saved(page, 'suggestion')).length, { ...PATIENT, intervals: [50] })
    .toBeGreaterThan(0);
  await button(page, 'Pause').click();
  const early = await saved(page, 'suggestion');

  await page.reload();
  await goToStage(page, 'Train');
  await button(page, 'Resume').click();
  await expect(page.getByText(/Detection is done/)).toBeVisible(PATIENT);
  const all = await saved(page, 'suggestion');
  expect(all.map(({ id }) => id)).toEqual(expect.arrayContaining(early.map(({ id }) => id)));
  expect(all.some(({ box }) => box.cx > 31 * width)).toBe(true);
  expect(new Set(all.map(({ classId, box }) => `${classId} ${box.cx} ${box.cy}`)).size).toBe(all.length);
});
