import { expect, type Page } from '@playwright/test';
import { writeArchive } from '../../src/formats/archive/write';
import type { ProjectRecord, RecordKind, RecordOf } from '../../src/project/records';

/** A place on the open image, in its pixels. */
export type Spot = readonly [x: number, y: number];

/** Loads the studio with a project of these records. `images` holds the files, by image id. */
export async function openRecords(page: Page, records: ProjectRecord[], images: Map<string, Blob>, timeout?: number) {
  const archive = await writeArchive({ name: 'Test', records, sightings: [], images, models: new Map() });
  const buffer = Buffer.from(await archive.arrayBuffer());
  await page.goto('/');
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  await page.getByTestId('open-files').setInputFiles({ name: 'test.pinbox.zip', mimeType: 'application/zip', buffer });
  await canvasOf(page).locator('canvas').first().waitFor({ timeout });
  await page.getByRole('dialog').waitFor({ state: 'hidden', timeout });
}

export const canvasOf = (page: Page) => page.getByRole('application', { name: 'Canvas' });

/** Where the image's origin is on the page, and the page's pixels per pixel of the image. */
export function cameraOf(page: Page) {
  return canvasOf(page).evaluate((canvas) => {
    const [x, y, zoom] = (canvas.dataset.camera ?? '').split(' ').map(Number);
    const { left, top } = canvas.getBoundingClientRect();
    return { x: left + x, y: top + y, zoom };
  });
}

export async function onPage(page: Page, [x, y]: Spot): Promise<[x: number, y: number]> {
  const camera = await cameraOf(page);
  return [camera.x + x * camera.zoom, camera.y + y * camera.zoom];
}

export const clickAt = async (page: Page, spot: Spot) => page.mouse.click(...(await onPage(page, spot)));

/** Presses at one spot and moves to another, without letting go. */
export async function pull(page: Page, from: Spot, to: Spot) {
  const [start, end] = [await onPage(page, from), await onPage(page, to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await page.mouse.move(...end, { steps: 3 });
}

export async function drag(page: Page, from: Spot, to: Spot) {
  await pull(page, from, to);
  await page.mouse.up();
}

/** The records of one kind that are on the disk, once all is saved, oldest first. The browser must hold no others. */
export async function saved<K extends RecordKind>(page: Page, kind: K): Promise<RecordOf<K>[]> {
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  const lines = await page.evaluate(
    () =>
      new Promise<ProjectRecord[]>((resolve) => {
        const opening = indexedDB.open('pinbox');
        opening.onsuccess = () => {
          const pages = opening.result.transaction('journal').objectStore('journal').getAll();
          pages.onsuccess = () => resolve(pages.result.flat());
          opening.result.close();
        };
      }),
  );
  const latest = new Map(lines.filter((line) => line.kind === kind).map((line) => [line.id, line]));
  return [...latest.values()].filter((line) => !('gone' in line)) as RecordOf<K>[];
}
