import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import sharp from 'sharp';
import { SAMPLE_CLASSES, sampleScenes } from '../../src/imagery/sample';
import { CLASS_COLOURS } from '../../src/project/classes';
import type { ProjectRecord } from '../../src/project/records';
import { openRecords } from './editor';

export const HARBOUR = sampleScenes().slice(0, 3);

/**
 * Opens three of the sample's pictures, with the ids `0` (finished), `1` (held out) and `2` (unlabelled). The first two
 * have every object clicked, with its true box as a guess whose doubt rises with its place in order.
 */
export async function openHarbour(page: Page, more: ProjectRecord[] = []) {
  const files = new Map<string, Blob>();
  const records = SAMPLE_CLASSES.map((name, order): ProjectRecord => ({
    kind: 'class',
    id: name,
    name,
    order,
    colour: CLASS_COLOURS[order],
  }));
  for (const [order, { name, width, height, objects, draw }] of HARBOUR.entries()) {
    const imageId = String(order);
    const jpeg = await sharp(draw().data, { raw: { width, height, channels: 4 } })
      .jpeg()
      .toBuffer();
    const finished = order < 2 ? [...SAMPLE_CLASSES] : [];
    files.set(imageId, new Blob([new Uint8Array(jpeg)]));
    records.push({
      kind: 'image',
      id: imageId,
      order,
      name,
      width,
      height,
      bytes: jpeg.length,
      finished,
      heldOut: order === 1,
    });
    for (const [i, { className, click, box }] of (finished.length ? objects : []).entries()) {
      const id = `${imageId}-${i}`;
      records.push(
        { kind: 'object', id, order: i, imageId, classId: className, click },
        { kind: 'machine', id, box, source: 'guess', doubt: order ? 0.01 : (i + 2) / 200 },
      );
    }
  }
  await openRecords(page, [...records, ...more], files);
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const goToStage = (page: Page, name: 'Click' | 'Learn' | 'Review' | 'Train' | 'Export') =>
  page
    .getByRole('navigation', { name: 'Stages' })
    .getByRole('button', { name: new RegExp(`^${name}`) })
    .click();

/** Presses one of a row of choices, such as a method, a time limit or a view. */
export const pick = (page: Page, name: string | RegExp) =>
  page.getByRole('radiogroup').getByText(name, { exact: true }).click();

/** Opens the stage's settings. `fields` are by label: `Steps`, `Seed` or a key of the paper's switches. */
export async function setUp(page: Page, backend: string, fields: Record<string, number> = {}) {
  await page.getByText('Settings', { exact: true }).click();
  await page.getByText('The paper’s switches').click();
  await page.getByRole('button', { name: 'Backend' }).click();
  await page.getByRole('option', { name: backend, exact: true }).click();
  for (const [name, value] of Object.entries(fields)) {
    const field = page.getByRole('textbox', { name, exact: true });
    await field.fill(String(value));
    await field.blur();
  }
}

export const stepOf = async (page: Page) => Number((await page.getByTestId('step').innerText()).replace(/\D/g, ''));

/** The teacher starts at once, and NGC runs however few cells it samples. */
export const EARLY_TEACHER = { 'burn-in': 0, 'least-cells': 1, 'hard-iou': 0 };

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
}
