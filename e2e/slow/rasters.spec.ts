import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { openImages } from '../../src/cli/images';
import { cameraOf } from '../support/editor';
import { colourAt } from '../support/imagery';

const FOLDER = '../shared/formats/geotiff';

test('rasters from other tools look the same in the studio as to the command line', async ({ page }) => {
  test.setTimeout(180_000);
  const { project, imagery } = await openImages(FOLDER);
  await page.goto('/');
  await page.getByRole('button', { name: 'Try the sample' }).waitFor();
  await page.getByTestId('open-files').setInputFiles(readdirSync(FOLDER).map((name) => join(FOLDER, name)));

  for (const image of project.images()) {
    await expect(page.getByRole('option', { selected: true })).toHaveAttribute('title', image.name);
    // The mean of a square, since the two resample a single pixel differently.
    const side = 48 / (await cameraOf(page)).zoom;
    const square = { x: 0.5 * image.width, y: 0.88 * image.height - side, width: side, height: side };
    const { data } = await imagery.read(image, square, { width: 1, height: 1 });
    const shown = () => colourAt(page, [square.x, square.y], 48);
    await expect.poll(shown, image.name).toEqual([...data].map((value) => expect.closeTo(value, -1.5)));
    await page.keyboard.press('d');
  }
});
