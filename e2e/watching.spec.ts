/** Real training, for a few steps, on wasm, which has no shaders to compile. */
import { expect, test } from '@playwright/test';
import { clickAt, saved } from './support/editor';
import { button, EARLY_TEACHER, expectAccessible, goToStage, openHarbour, pick, setUp, stepOf } from './support/stages';
import { downloaded } from './support/whole-job';

test.slow();

const PATIENT = { timeout: 60_000 };

test('PointOBB shows its bag, pauses and steps, and after Stop answers new clicks', async ({ page }) => {
  await openHarbour(page);
  await goToStage(page, 'Learn');
  await pick(page, 'PointOBB');
  await setUp(page, 'wasm', { 'phase-2': 0, 'phase-3': 0, 'angle-steps': 0 });
  await button(page, 'Learn boxes').click();
  await button(page, 'See how a box is chosen').click();
  await expect(page.getByText('Running on WebAssembly')).toBeVisible(PATIENT);
  await expect(page.getByText(/phase 3 of 3/)).toBeVisible(PATIENT);
  await expect(page.getByText(/° (rotated|flipped)/)).toBeVisible();
  const locks = await page.evaluate(async () => (await navigator.locks.query()).held.map(({ name }) => name));
  expect(locks).toContainEqual(expect.stringContaining('pinbox-job'));

  const paused = page.getByRole('progressbar').getByText('paused');
  await button(page, 'Step').click();
  await expect(paused).toBeVisible();
  const step = await stepOf(page);
  await button(page, 'Step').click();
  await expect(paused).toBeVisible();
  await expect(page.getByTestId('step')).toHaveText(`step ${step + 1}`);
  await expect(page.getByText(`Step ${step + 1}, phase`)).toBeVisible();
  await pick(page, 'Refined');
  await page.getByText('Show the boxes from before').click();
  await expectAccessible(page);

  await button(page, 'Stop').click();
  await expect(button(page, 'Learn again')).toBeVisible(PATIENT);
  await expect(page.getByText('It goes on from the labeller in use.')).toBeVisible();
  const learnt = async () => (await saved(page, 'machine')).filter(({ source }) => source === 'pointobb').length;
  const objects = (await saved(page, 'object')).length;
  expect(await learnt()).toBe(objects);

  await page.keyboard.press('Escape');
  await clickAt(page, [4, 4]);
  await expect.poll(learnt).toBe(objects + 1);
});

test('SOOD++ shows its teacher and transport plan, and its detector is scored, saved, loaded and run', async ({
  page,
}) => {
  await openHarbour(page);
  await goToStage(page, 'Train');
  await setUp(page, 'wasm', EARLY_TEACHER);
  await button(page, 'Train detector').click();
  const flows = page.getByRole('img', { name: 'Clean transport plan, as flows' });
  await expect(flows).toBeVisible(PATIENT);
  await button(page, 'Pause').click();
  await expect(page.getByRole('img', { name: /^The (teacher|student)'s view/ })).toHaveCount(2);

  const matrix = page.getByRole('img', { name: 'Noisy transport plan, as a matrix' });
  const matrixPixels = () => matrix.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await flows.hover({ position: { x: 5, y: 5 } });
  await expect(page.getByText(/^Cell \d+, (easy|hard)/)).toBeVisible();
  const marked = await matrixPixels();
  await flows.hover({ position: { x: 380, y: 180 } });
  await expect.poll(matrixPixels).not.toBe(marked);
  await matrix.hover({ position: { x: 8, y: 90 } });
  await expect(page.getByText(/^Teacher cell \d+ to student cell \d+: mass \d/)).toBeVisible();
  await expectAccessible(page);

  await pick(page, 'Curves');
  await expect(page.getByRole('img', { name: 'NGC, by step', exact: true })).toBeVisible();
  await button(page, 'Stop').click();
  await expect(button(page, 'Train again')).toBeVisible(PATIENT);
  await pick(page, 'Results');
  await expect(page.getByText(/against clicks only/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Average precision per class' })).toContainText('car');
  await expectAccessible(page);
  const trace = JSON.parse(String(await downloaded(page, 'Download the trace')));
  expect(trace.losses.at(-1).losses.GAW).toBeGreaterThan(0);

  const load = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Load model').click()]);
    await chooser.setFiles({ name, mimeType: '', buffer });
  };
  await load('notes.pinbox', Buffer.from('Not a model at all'));
  await expect(page.getByText('notes.pinbox: is not a Pinbox model.')).toBeVisible();
  await load('mine.pinbox', await downloaded(page, 'Save model'));
  await expect(page.getByText(/no score: it was not trained here/)).toBeVisible();
  await button(page, 'Go back').click();
  await expect(page.getByText(/against clicks only/)).toBeVisible();

  await button(page, 'Detect').click();
  await expect(page.getByText(/Detection is done/)).toBeVisible(PATIENT);
});

test('a step without transport says why', async ({ page }) => {
  await openHarbour(page);
  await goToStage(page, 'Train');
  await setUp(page, 'wasm', { 'burn-in': 0, 'hard-iou': 1, 'pseudo-score': 1 });
  await button(page, 'Train detector').click();
  await expect(page.getByText(/No transport plan in this step\..*cells/)).toBeVisible(PATIENT);
});
