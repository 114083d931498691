import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { readZip } from '../../src/formats/archive/zip';
import { bytesSource } from '../../src/imagery/bytes';

/** Opens label files, given as text by name. Returns the dialog that shows what was found. */
export async function offerLabels(page: Page, files: Record<string, string>) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  await page.getByTestId('open-files').setInputFiles(chosen);
  return page.getByRole('dialog', { name: 'Import labels' });
}

export async function importLabels(page: Page, files: Record<string, string>, finished: boolean) {
  const dialog = await offerLabels(page, files);
  await dialog.getByText(finished ? 'Yes, they are finished' : 'No, some objects are unmarked').click();
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog).toBeHidden();
}

/** With the Export stage open. `format` is its title in the menu. */
export async function chooseFormat(page: Page, format: string) {
  await page.getByRole('button', { name: /Format$/ }).click();
  await page.getByRole('option').getByText(format, { exact: true }).click();
}

/** Returns the zip's files by name. */
export async function exportLabels(page: Page, format: string, what?: 'All labels' | 'Training set' | 'Detections') {
  await chooseFormat(page, format);
  if (what) await page.getByRole('radiogroup', { name: 'What to export' }).getByText(what).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: `Download ${format}` }).click();
  const entries = await readZip(bytesSource('export.zip', await readFile(await (await downloading).path())));
  return new Map(await Promise.all(entries.map(async (entry) => [entry.name, await entry.blob()] as const)));
}
