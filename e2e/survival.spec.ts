import { expect, test } from '@playwright/test';
import { clickAt } from './support/editor';
import {
  asFile,
  classRow,
  downloadArchive,
  expectProjectReady,
  openFiles,
  openSurvey,
  plainPng,
  projectMenu,
  saveState,
} from './support/projects';
import { button } from './support/stages';

test('images and edits survive a reload, and bad files among 100 good ones are listed', async ({ page }) => {
  const png = await plainPng();
  const good = Array.from({ length: 100 }, (_, i) => asFile(`${i} <img onerror=alert(1)> 港.png`, png));
  const kinds = ['jpg', 'png', 'webp', 'bmp', 'tif', 'zip'];
  const bad = [
    ...kinds.flatMap((kind) => [asFile(`empty.${kind}`, ''), asFile(`text.${kind}`, 'words, and no picture at all')]),
    asFile('cut.png', png.subarray(0, 14)),
  ];
  await page.goto('/');
  await openFiles(page, ...good, ...bad);
  for (const { name } of bad) await expect(page.getByRole('alert')).toContainText(`${name}: `);
  await page.getByRole('alert').getByRole('button', { name: 'Dismiss' }).click();
  await page.getByLabel('Add a class').fill('__proto__');
  await page.keyboard.press('Enter');
  await clickAt(page, [128, 128]);
  await expect(classRow(page, '__proto__')).toHaveText('__proto__ 1');
  await expect(saveState(page)).toHaveText('Saved');

  await page.reload();
  await expect(classRow(page, '__proto__')).toHaveText('__proto__ 1');
  await expect(page.getByRole('listbox', { name: 'Images' })).toContainText('<img onerror=alert(1)>');
  await projectMenu(page, 'Save an archive');
  expect((await downloadArchive(page)).images.size).toBe(100);
});

test('of two tabs only one edits, so a class deleted in one cannot be used in the other', async ({ page, context }) => {
  await openSurvey(page);
  await classRow(page, 'boat').click();
  const second = await context.newPage();
  await second.goto('/');
  await button(second, 'Use it here').click();
  await expect(page.getByRole('dialog')).toContainText('is open in another tab');

  await classRow(second, 'boat').hover();
  await button(second, 'More for boat').click();
  await second.getByRole('menuitem', { name: 'Delete' }).click();
  await button(second, 'Delete class').click();
  await button(page, 'Use it here').click();
  await expectProjectReady(page);
  await expect(classRow(page, 'boat')).toBeHidden();
  await clickAt(page, [128, 180]);
  await expect(classRow(page, 'car')).toHaveText('car 5');
  await expect(saveState(page)).toHaveText('Saved');

  await page.close();
  await expect(classRow(second, 'car')).toHaveText('car 5');
});

/** The browser enforces this quota as it would a real one. */
async function quotaSetter(page, origin) {
  const devtools = await page.context().newCDPSession(page);
  return (quotaSize) => devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
}

test('an image that storage has no room for can still be labelled and archived', async ({ page, baseURL }) => {
  await (
    await quotaSetter(page, baseURL)
  )(100_000);
  await openSurvey(page);
  await openFiles(page, asFile('heavy.png', Buffer.concat([await plainPng(), Buffer.alloc(200_000)])));
  await expect(page.getByText("heavy.png did not fit in the browser's storage")).toBeVisible();
  await clickAt(page, [128, 180]);
  await projectMenu(page, 'Save an archive');
  expect((await downloadArchive(page)).images.size).toBe(3);
  await expect(saveState(page)).toHaveText('Saved');
  await page.reload();
  await expect(page.getByText('heavy.png must be linked again')).toBeVisible();
  await expect(classRow(page, 'car')).toHaveText('car 5');
});

test('with storage full, the user is told, can export everything, and loses nothing', async ({ page, baseURL }) => {
  const setQuota = await quotaSetter(page, baseURL);
  await setQuota(100_000);
  await openSurvey(page);

  const lines = Array.from({ length: 2500 }, (_, i) => {
    const [x, y] = [5 * (i % 50), 5 * Math.floor(i / 50)];
    return `${x} ${y} ${x + 4} ${y} ${x + 4} ${y + 2} ${x} ${y + 2} boat 0`;
  });
  await openFiles(page, asFile('1.txt', lines.join('\n')));
  await page.getByText('No, some objects are unmarked').click();
  await button(page, 'Import').click();
  await expect(page.getByRole('alert')).toContainText("The browser's storage is full");
  await page.getByRole('option', { name: /^0.png/ }).click();
  await classRow(page, 'car').click();
  await clickAt(page, [128, 180]);
  await expect(classRow(page, 'car')).toHaveText('car 5');
  await expect(saveState(page)).toHaveText('Not saved');

  await button(page, 'Save an archive…').click();
  const { records, images } = await downloadArchive(page);
  expect([records.filter(({ kind }) => kind === 'object').length, images.size]).toEqual([2505, 2]);

  await setQuota(1e9);
  await button(page, 'Try again').click();
  await expect(saveState(page)).toHaveText('Saved');
  await page.reload();
  await expect(classRow(page, 'boat')).toHaveText('boat 2,500');
  await expect(classRow(page, 'car')).toHaveText('car 5');
});
