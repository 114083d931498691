import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { aClass, aClick, anImage, archiveOf, bytesOf, open } from '../../src/formats/archive/testing/archives';
import { writeArchive } from '../../src/formats/archive/write';
import { canvasOf } from './editor';
import { button } from './stages';

export const asFile = (name: string, content: Buffer | string) => ({
  name,
  mimeType: '',
  buffer: Buffer.from(content),
});

export const plainPng = (side = 256) =>
  sharp({ create: { width: side, height: side, channels: 3, background: '#486' } })
    .png()
    .toBuffer();

/** A project named "Survey" of the classes car and boat, with images `0.png`, `1.png`, … and clicks on cars along y = 50. */
export async function surveyArchive({ images = 2, clicksPerImage = 2 } = {}) {
  const png = await plainPng();
  const ids = Array.from({ length: images }, (_, i) => String(i));
  const records = [
    aClass('car'),
    { ...aClass('boat'), order: 1, colour: '#3ec9ff' },
    ...ids.flatMap((id, order) => [
      anImage(id, { order, width: 256, height: 256, bytes: png.length }),
      ...Array.from({ length: clicksPerImage }, (_, i) =>
        aClick(`${id}-${i}`, id, (256 * (i + 1)) / (clicksPerImage + 1)),
      ),
    ]),
  ];
  const files = new Map(ids.map((id) => [id, new Blob([png])]));
  return asFile('Survey.pinbox.zip', await bytesOf(await writeArchive(archiveOf(records, { images: files }))));
}

export const saveState = (page: Page) => page.getByTestId('save-state');

/** A class's row, which reads as its name and the number of its objects. */
export const classRow = (page: Page, name: string) =>
  page.getByRole('list', { name: 'Classes' }).getByRole('button', { name: new RegExp(`^${name} [\\d,]+$`) });

export async function openFiles(page: Page, ...files: ReturnType<typeof asFile>[]) {
  await expect(saveState(page)).toBeVisible();
  await page.getByTestId('open-files').setInputFiles(files);
}

export async function expectProjectReady(page: Page) {
  await expect(canvasOf(page)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(saveState(page)).toHaveText('Saved');
}

export async function openSurvey(page: Page, archive?: ReturnType<typeof asFile>) {
  await page.goto('/');
  await openFiles(page, archive ?? (await surveyArchive()));
  await expectProjectReady(page);
}

export async function projectMenu(page: Page, item: string) {
  await button(page, /^Project: /).click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** Presses Save in the archive dialog. Returns the download, and what it holds. */
export async function downloadArchive(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, /^Save [\d,]+ images?$/).click()]);
  const bytes = await readFile(await download.path());
  return { file: asFile(download.suggestedFilename(), bytes), ...(await open(bytes)) };
}
