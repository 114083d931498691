import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { aBox, aClass, aMachineBox, anImage, anObject, aSuggestion } from '../src/project/testing/records';
import { cameraOf, canvasOf, clickAt, drag, onPage, openRecords, pull, saved } from './support/editor';
import { classRow } from './support/projects';
import { button, expectAccessible } from './support/stages';

/** Opens the classes ship and car, plain grey images, and `records`. The first image's id is `image`. */
async function open(page, records = [], images = [anImage('image')]) {
  const files = new Map();
  for (const { id, width, height } of images) {
    const png = await sharp({ create: { width, height, channels: 3, background: '#555' } })
      .png()
      .toBuffer();
    files.set(id, new Blob([png]));
  }
  const sized = images.map((image) => ({ ...image, bytes: files.get(image.id).size }));
  await openRecords(page, [aClass('ship'), aClass('car', { colour: '#3ec9ff' }), ...sized, ...records], files);
}

const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

/** Matches an object with these numbers, to 0.05. */
const near = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, expect.closeTo(value, 1)]));

const expectSaved = (page, kind) => expect.poll(() => saved(page, kind));

const labelLayer = (page) => canvasOf(page).locator('canvas').nth(1);

test('each tool makes its kind of object, and the work survives a reload', async ({ page }) => {
  await open(page);
  await clickAt(page, [100, 100]);
  await expect(page.getByRole('heading', { name: 'Machine box' })).toBeVisible();

  await press(page, 'b', '2');
  await drag(page, [300, 100], [360, 180]);
  await clickAt(page, [284, 112]);
  for (const spot of [
    [700, 300],
    [820, 300],
    [750, 340],
  ])
    await clickAt(page, spot);
  await drag(page, [500, 500], [600, 500]);
  await press(page, 'Escape');

  await button(page, 'Upright box').click();
  await drag(page, [200, 400], [100, 350]);

  await expectSaved(page, 'object').toMatchObject([
    { classId: 'ship', click: near({ x: 100, y: 100 }) },
    { classId: 'car', box: near({ cx: 322, cy: 146, w: 100, h: 20, angle: Math.atan2(4, 3) }) },
    { classId: 'car', box: near({ cx: 760, cy: 320, w: 120, h: 40, angle: 0 }) },
    { classId: 'car', upright: near({ x: 100, y: 350, width: 100, height: 50 }) },
  ]);
  await page.reload();
  await expect(classRow(page, 'car')).toHaveText('car 3');
});

test('handles and keys edit a box, each gesture one undo step', async ({ page }) => {
  await open(page, [anObject('a', { click: { x: 200, y: 200 } }), aMachineBox('a', aBox(200, 200))]);
  const expectBox = (...box) => expectSaved(page, 'object').toMatchObject([{ box: near(aBox(...box)) }]);
  await press(page, 'v');
  await drag(page, [200, 200], [300, 250]);
  await expect(page.getByRole('heading', { name: 'Your box' })).toBeVisible();
  await drag(page, [340, 270], [360, 290]);
  await expectBox(310, 260, 100, 60);
  await expect(button(page, 'Duplicate')).toBeEnabled();

  await pull(page, [310, 260], [500, 500]);
  await press(page, 'Delete', 'Escape');
  await page.mouse.up();
  await drag(page, [360 + 22 / (await cameraOf(page)).zoom, 260], [310, 400]);
  await expectBox(310, 260, 100, 60, Math.PI / 2);

  for (let i = 0; i < 30; i++) await page.keyboard.down('q');
  await page.keyboard.up('q');
  await press(page, 'ArrowRight', 'Shift+ArrowUp', 's');
  await expectBox(311, 250, 100, 60, (-2 * Math.PI) / 3);
  await press(page, ...Array(4).fill('Control+z'));
  await expectBox(310, 260, 100, 60, Math.PI / 2);
  await button(page, 'Redo').click();
  await expectBox(310, 260, 100, 60, Math.PI / 3);
});

test('many are selected and edited together, and suggestions accepted or rejected', async ({ page }) => {
  const boxes = [anObject('a', { box: aBox(100, 100) }), anObject('b', { box: aBox(300, 100) })];
  await open(page, [...boxes, aSuggestion('s', aBox(100, 400)), aSuggestion('t', aBox(300, 400))]);
  await press(page, 'v');
  await drag(page, [20, 20], [400, 200]);
  await press(page, '2', 'x', 'Control+d');
  await expectSaved(page, 'object').toMatchObject([
    { classId: 'car', difficult: true },
    { classId: 'car', difficult: true },
    { classId: 'car', box: { cy: 142 } },
    { classId: 'car', box: { cy: 142 } },
  ]);
  await press(page, 'Delete');
  await expect(classRow(page, 'car')).toHaveText('car 2');

  await press(page, 'c');
  await page.mouse.click(...(await onPage(page, [100, 400])), { button: 'right' });
  await press(page, 'Enter', ']', 'Delete');
  await expect(classRow(page, 'ship')).toHaveText('ship 1');
  await expectSaved(page, 'suggestion').toMatchObject([{ id: 't', rejected: true }]);
});

test('the view zooms to the pointer, pans, fits, hides labels and brightens', async ({ page }) => {
  const boxes = Array.from({ length: 48 }, (_, i) => aBox(50 + (i % 8) * 100, 50 + Math.floor(i / 8) * 100, 70, 30, i));
  await open(
    page,
    boxes.map((box, i) => anObject(`${i}`, { box })),
  );
  const fitted = await cameraOf(page);
  const painted = ([x, y]) =>
    labelLayer(page).evaluate(
      (canvas, at) => {
        const { left, top } = canvas.getBoundingClientRect();
        return canvas
          .getContext('2d')
          .getImageData(at[0] - left - 2, at[1] - top - 2, 5, 5)
          .data.some((value) => value > 200);
      },
      [x, y],
    );

  const [x, y] = (await onPage(page, [300, 200])).map(Math.round);
  const under = [(x - fitted.x) / fitted.zoom, (y - fitted.y) / fitted.zoom];
  await page.mouse.move(x, y);
  for (let i = 0; i < 3; i++) await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await cameraOf(page)).zoom).toBeCloseTo(fitted.zoom * 1.25 ** 3);
  expect(await onPage(page, under)).toEqual([expect.closeTo(x), expect.closeTo(y)]);

  await page.mouse.down({ button: 'middle' });
  await page.mouse.move(x + 200, y + 100, { steps: 4 });
  await page.mouse.up({ button: 'middle' });
  await page.keyboard.down('Space');
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 170, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.up('Space');
  await expect.poll(() => onPage(page, under)).toEqual([expect.closeTo(x + 150), expect.closeTo(y + 170)]);
  // The top side of the first box, which the pans uncovered.
  await expect.poll(async () => painted(await onPage(page, [50, 35]))).toBe(true);
  expect(await painted(await onPage(page, [50, 50]))).toBe(false);

  await page.getByRole('img', { name: 'Overview map' }).click({ position: { x: 99, y: 66 } });
  const frame = await canvasOf(page).boundingBox();
  await expect.poll(async () => (await onPage(page, [600, 400]))[0]).toBeCloseTo(frame.x + frame.width / 2, -1);

  await press(page, '0');
  await expect.poll(() => cameraOf(page)).toEqual(fitted);
  await page.keyboard.down('h');
  await expect(labelLayer(page)).toBeHidden();
  await page.keyboard.up('h');
  await expect(labelLayer(page)).toBeVisible();

  await button(page, 'Brightness and contrast').click();
  await page.getByRole('slider', { name: 'Brightness' }).press('ArrowRight');
  await expect(canvasOf(page).locator('canvas').first()).toHaveCSS('filter', 'brightness(1.05) contrast(1)');
  expect(await saved(page, 'object')).toHaveLength(48);
});

test('classes are added, renamed, recoloured, reordered, hidden, merged and deleted', async ({ page }) => {
  await open(page, [anObject('a', { box: aBox(100, 100) }), anObject('b', { classId: 'car', box: aBox(300, 100) })]);
  const rows = page.getByRole('list', { name: 'Classes' }).getByRole('listitem');
  const choose = async (name, item) => {
    await button(page, `More for ${name}`).click();
    await page.getByRole('menuitem', { name: item }).click();
  };
  const hostile = '<img onerror=1>';
  await page.getByRole('textbox', { name: 'Add a class' }).fill('car');
  await expect(page.getByRole('alert')).toHaveText('There is a class of that name already.');
  await page.getByRole('textbox', { name: 'Add a class' }).fill('plane');
  await press(page, 'Enter');
  await choose('plane', 'Rename');
  await page.getByRole('textbox', { name: 'New name for plane' }).fill(hostile);
  await press(page, 'Enter');
  await choose(hostile, 'Move up');
  await expect(rows).toContainText(['ship', hostile, 'car']);
  await button(page, 'Colour of ship').click();
  await button(page, '#6ee86e').click();
  await press(page, 'Escape');
  await expectSaved(page, 'class').toContainEqual(expect.objectContaining({ name: 'ship', colour: '#6ee86e' }));

  await button(page, 'Hide car').click();
  await press(page, 'Control+a');
  await expect(page.getByRole('heading', { name: 'Your box' })).toBeVisible();

  await choose('car', 'Merge into');
  await button(page, 'Merge').click();
  await expect(classRow(page, 'ship')).toHaveText('ship 2');
  await choose('ship', 'Delete');
  await expect(page.getByRole('dialog')).toContainText('This also deletes its 2 objects, on 1 image.');
  await button(page, 'Delete class').click();
  await expect(rows).toHaveCount(1);
  await press(page, 'Control+z');
  await expect(classRow(page, 'ship')).toHaveText('ship 2');
});

test('images are finished, held out and filtered, and a scene is finished by areas', async ({ page }) => {
  await open(page, [], [anImage('image'), anImage('second'), anImage('scene', { width: 5000, height: 1000 })]);
  const listed = page.getByRole('listbox', { name: 'Images' }).getByRole('option');
  await clickAt(page, [100, 100]);
  await expect(listed.first()).toHaveAccessibleName('image.png, started, 1 object');
  await press(page, 'Shift+F', 'o', 'd');
  await expect(listed).toContainText(['Finished', 'Held out', 'Unlabelled']);

  await expect(page.getByRole('heading', { name: 'scene.png' })).toBeVisible();
  await press(page, 'g');
  await drag(page, [1000, 200], [2000, 800]);
  await press(page, 'o');
  await expectSaved(page, 'area').toMatchObject([
    { rect: near({ x: 1000, y: 200, width: 1000, height: 600 }), finished: ['ship', 'car'], heldOut: true },
  ]);

  await press(page, 'Control+z', 'Control+z', 'Control+z');
  await expect(page.getByRole('heading', { name: 'second.png' })).toBeVisible();
  await button(page, /Show$/).click();
  await page.getByRole('option', { name: 'Unlabelled', exact: true }).click();
  await expect(listed).toContainText(['second.png', 'scene.png']);
  await page.getByPlaceholder('Find').fill('SCE');
  await listed.click();
  await button(page, 'More for this image').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(page.getByText('0 of 2 images')).toBeVisible();
});

test('axe finds nothing serious, in either theme, and ? lists the keys', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, [anObject('a', { box: aBox(100, 100) })], [anImage('image'), anImage('held', { heldOut: true })]);
  await press(page, 'Control+a', 'f');
  await expectAccessible(page);
  await button(page, 'Use the dark theme').click();
  await expectAccessible(page);
  await press(page, '?');
  await expect(page.getByRole('dialog')).toContainText('Swap the heading');
  await expectAccessible(page);
});
