import { expect, test } from '@playwright/test';
import { bytesOf, open, VERSION_1 } from '../src/formats/archive/testing/archives';
import { writeZip } from '../src/formats/archive/zip';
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

async function renameClass(page, from, to) {
  await classRow(page, from).dblclick();
  await page.getByLabel(`New name for ${from}`).fill(to);
  await page.keyboard.press('Enter');
}

test('projects are renamed, duplicated and deleted with a way back', async ({ page }) => {
  await openSurvey(page);
  await projectMenu(page, 'Rename');
  await page.getByLabel('Name', { exact: true }).fill('<b>Quay</b>');
  await page.keyboard.press('Enter');
  await projectMenu(page, 'Duplicate');
  await expect(page.getByText('The copy is under')).toBeVisible();
  await projectMenu(page, 'Delete');
  await expect(button(page, 'Project: <b>Quay</b> copy')).toBeVisible();
  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Undo' }).click();
  await expect(button(page, 'Project: <b>Quay</b>')).toBeVisible();

  await projectMenu(page, 'Delete');
  await expect(page.getByText('Deleted “<b>Quay</b>”')).toBeVisible();
  await projectMenu(page, 'All projects');
  await expect(page.getByText(/kB used of/)).toBeVisible();
  await button(page, 'Erase').click();
  await button(page, 'Erase for good').click();
  await expect(page.getByRole('list', { name: 'Deleted projects' })).toBeHidden();

  // The copy shared its image files with the project that is now gone.
  await page.reload();
  await expect(classRow(page, 'car')).toHaveText('car 4');
  await projectMenu(page, 'Save an archive');
  expect([...(await downloadArchive(page)).images.keys()]).toEqual(['0', '1']);
});

test('a colleague works on a chosen image, and it merges back with the conflict listed', async ({ page, browser }) => {
  await openSurvey(page);
  await projectMenu(page, 'Save an archive');
  await page.getByText('Chosen images').click();
  await page.getByRole('listbox', { name: 'Images to include' }).getByText('0.png').click();
  await page.getByText('Include the image files').click();
  const sent = await downloadArchive(page);

  const colleague = await browser.newPage();
  await openSurvey(colleague, sent.file);
  await expect(colleague.getByText('0.png must be linked again')).toBeVisible();
  await openFiles(colleague, asFile('0.png', await plainPng()));
  await expect(colleague.getByText('must be linked again')).toBeHidden();
  await clickAt(colleague, [128, 180]);
  await expect(classRow(colleague, 'car')).toHaveText('car 3');
  await renameClass(colleague, 'boat', 'ship');
  await projectMenu(colleague, 'Save an archive');
  const returned = await downloadArchive(colleague);
  await colleague.close();

  await renameClass(page, 'boat', 'vessel');
  for (const undone of [true, false]) {
    await openFiles(page, returned.file);
    await expect(page.getByText('1 object added')).toBeVisible();
    await expect(page.getByRole('row', { name: /vessel.*ship/ })).toBeVisible();
    await button(page, 'Take all theirs').click();
    await button(page, 'Merge').click();
    await expect(classRow(page, 'ship')).toBeVisible();
    await expect(classRow(page, 'car')).toHaveText('car 5');
    await expectProjectReady(page);
    if (undone) await button(page, 'Undo').click();
  }
});

test('an archive of format 1 opens, and a newer one is refused', async ({ page }) => {
  await openSurvey(page, asFile('old.zip', VERSION_1));
  await expect(classRow(page, 'boat')).toHaveText('boat 2');
  const newer = await writeZip([{ name: 'pinbox.json', content: '{"version": 2}' }]);
  await openFiles(page, asFile('new.zip', await bytesOf(newer)));
  await expect(page.getByRole('alert')).toContainText('new.zip: was saved by a newer Pinbox');
  await expect(button(page, 'Project: Harbour')).toBeVisible();
});

test('a backup is asked for when storage is not persistent, and a live copy follows the edits', async ({ page }) => {
  await page.clock.install();
  // The folder picker is a native dialog. The private file system gives handles of the same kind.
  await page.addInitScript(() => {
    navigator.storage.persist = async () => false;
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('live', { create: true });
  });
  await openSurvey(page);
  await clickAt(page, [128, 180]);
  await expect(saveState(page)).toHaveText('Saved');
  await page.clock.fastForward('05:01');
  await button(page, 'Keep a live copy…').click();
  await expect(page.getByText('Make a backup')).toBeHidden();
  await clickAt(page, [30, 220]);
  await expect(async () => {
    await page.clock.fastForward('01:00');
    const bytes = await page.evaluate(async () => {
      for await (const [name, handle] of await window.showDirectoryPicker()) {
        if (name.endsWith('.zip')) return [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
      }
    });
    const { records } = await open(Buffer.from(bytes));
    expect(records.filter(({ kind }) => kind === 'object')).toHaveLength(6);
  }).toPass();
});
