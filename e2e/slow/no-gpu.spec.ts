import { expect, test } from '@playwright/test';
import { watchForLeaks } from '../support/privacy';
import { downloadArchive, openSurvey, projectMenu } from '../support/projects';
import { button, goToStage, openHarbour } from '../support/stages';

const PATIENT = { timeout: 120_000 };

// A browser with WebGPU switched off, so that its workers have none either.
test.use({ launchOptions: async ({ launchOptions }, use) => use({ ...launchOptions, args: ['--disable-gpu'] }) });

async function trainBriefly(page, start, again) {
  await page.getByText('Settings', { exact: true }).click();
  await page.getByRole('textbox', { name: 'Steps', exact: true }).fill('4');
  await page.keyboard.press('Tab');
  await button(page, start).click();
  await expect(button(page, again)).toBeVisible(PATIENT);
}

test('with no WebGPU the whole job runs, nothing leaves the origin, and the models travel in an archive', async ({
  page,
  context,
  browser,
  baseURL,
}) => {
  test.setTimeout(400_000);
  const leaks = await watchForLeaks(context, baseURL);
  const loaded = [];
  context.on('request', (request) => loaded.push(request.url()));
  await openHarbour(page);
  await expect(page.getByText('This browser offers no WebGPU')).toBeVisible();
  await goToStage(page, 'Learn');
  await trainBriefly(page, 'Learn boxes', 'Learn again');
  await goToStage(page, 'Train');
  await trainBriefly(page, 'Train detector', 'Train again');
  await button(page, 'Detect').click();
  await expect(page.getByText(/Detection is done/)).toBeVisible(PATIENT);
  await goToStage(page, 'Export');
  await Promise.all([page.waitForEvent('download'), button(page, 'Download DOTA').click()]);
  await projectMenu(page, 'Save an archive');
  const { file, models } = await downloadArchive(page);
  expect([...models.keys()]).toEqual(['detector', 'labeller']);
  // The workers' own requests are seen, so an empty list of leaks means something.
  expect(loaded).toContainEqual(expect.stringMatching(/\.wasm$/));
  expect(leaks).toEqual([]);

  const elsewhere = await browser.newPage();
  await openSurvey(elsewhere, file);
  await goToStage(elsewhere, 'Train');
  await expect(button(elsewhere, 'Detect')).toBeEnabled();
});
