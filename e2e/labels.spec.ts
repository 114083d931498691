import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, test } from '@playwright/test';
import sharp from 'sharp';
import { CORNERS, tags, voc } from '../src/formats/testing/samples';
import { saved } from './support/editor';
import { exportLabels, importLabels, offerLabels } from './support/labels';

const HOSTILE = '<img/src=x/onerror=alert(1)>';

async function openImages(page: Page) {
  const buffer = await sharp({ create: { width: 1000, height: 500, channels: 3, background: 'grey' } })
    .png()
    .toBuffer();
  await page.goto('/');
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  await page
    .getByTestId('open-files')
    .setInputFiles(['a.png', 'b.png', 'c.png'].map((name) => ({ name, mimeType: 'image/png', buffer })));
  await expect.poll(() => saved(page, 'image')).toHaveLength(3);
}

test('an import shows what it found before it changes anything, and is one undo step', async ({ page }) => {
  await openImages(page);
  const files = {
    'a.xml': voc({ bndbox: tags({ xmin: 10, ymin: 20, xmax: 50, ymax: 40 }) }),
    'b.txt': `${CORNERS} ${HOSTILE} 0`,
    'c.txt': `${CORNERS} ship 0\n1 2`,
    'z.txt': '',
  };
  const dialog = await offerLabels(page, files);
  await expect(dialog).toContainText('2 boxes on 2 images');
  await expect(dialog).toContainText(`New classes: ship and ${HOSTILE}.`);
  await expect(dialog).toContainText('c.txt, line 2: expected 8 coordinates and a class');
  await expect(dialog).toContainText('Left out labels for images that are not therez.txt');
  await expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled();
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);
  expect(await saved(page, 'object')).toEqual([]);

  await dialog.getByText('Yes, they are finished').click();
  await dialog.getByText('Learn boxes finds the turned box').click();
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect
    .poll(() => saved(page, 'object'))
    .toMatchObject([{ upright: { width: 40 } }, { box: { cx: expect.closeTo(400) } }]);
  expect((await saved(page, 'image')).map(({ finished }) => finished.length)).toEqual([2, 2, 0]);

  await importLabels(page, files, true);
  await expect(page.getByText('The project has these labels already')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => saved(page, 'object')).toEqual([]);
});

test('clicks get boxes and leave as DOTA and as a YOLO-OBB training set', async ({ page }) => {
  await openImages(page);
  await importLabels(
    page,
    { 'clicks.csv': 'image,x,y,class\na.png,400,200,ship\nb.png,90,90,ship\n', 'a.txt': `${CORNERS} ship 0` },
    false,
  );
  await expect.poll(() => saved(page, 'machine')).not.toEqual([]);
  await page.getByRole('navigation', { name: 'Stages' }).getByText('Export').click();
  await expect(page.getByRole('row', { name: 'ship 2 0' })).toBeVisible();

  const dota = await exportLabels(page, 'DOTA');
  expect([...dota.keys()]).toEqual(['a.txt', 'b.txt', 'pinbox.meta']);
  expect(await dota.get('a.txt').text()).toBe(`${CORNERS} ship 0\n`);
  await expect(page.getByText('DOTA: 2 boxes on 2 images. Nobody reviewed 1 machine box.')).toBeVisible();
  await expect(page.getByText('Left out unlabelled images')).toBeVisible();

  await page.getByText('Training set', { exact: false }).click();
  await page.getByRole('button', { name: 'Yes, mark as finished' }).click();
  const yolo = await exportLabels(page, 'YOLO-OBB');
  const names = [...yolo.keys()].map((name) => name.replace(/train|val/, '*'));
  expect(names).toEqual([
    'images/*/a.png',
    'images/*/b.png',
    'labels/*/a.txt',
    'labels/*/b.txt',
    'data.yaml',
    'pinbox.meta',
  ]);
});
