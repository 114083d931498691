import { expect, test } from '@playwright/test';
import { centreOf } from '../src/geometry/box';
import { iou } from '../src/geometry/overlap';
import { clickAt, saved } from './support/editor';
import { button, expectAccessible, goToStage, HARBOUR, openHarbour, pick } from './support/stages';

const tiles = (page) => page.getByRole('listbox', { name: 'Contact sheet' }).getByRole('option');
const byId = async (page, kind) => new Map((await saved(page, kind)).map((record) => [record.id, record]));

const suggestions = HARBOUR[2].objects.slice(0, 4).map(({ box, className }, i) => {
  return { kind: 'suggestion', id: `s${i}`, imageId: '2', classId: className, box, score: 0.2 * (i + 1) };
});

test('the proposed image opens, and a click there gets a box at once and withdraws its suggestion', async ({
  page,
}) => {
  await openHarbour(page, suggestions);
  await page.getByRole('button', { name: /Unlike the rest/ }).click();
  const { box } = HARBOUR[2].objects[0];
  const { x, y } = centreOf(box);
  await clickAt(page, [x, y]);

  const guessed = async () => (await saved(page, 'machine')).find(({ id }) => !/^\d-/.test(id));
  await expect.poll(guessed).toMatchObject({ source: 'guess' });
  expect(iou((await guessed()).box, box)).toBeGreaterThan(0.5);
  expect((await byId(page, 'suggestion')).has('s0')).toBe(false);
});

test('finishing an image asks what becomes of its open suggestions', async ({ page }) => {
  await openHarbour(page, suggestions);
  await page.getByRole('option', { name: HARBOUR[2].name }).click();
  const state = async () => ({
    finished: (await byId(page, 'image')).get('2').finished.length,
    objects: (await saved(page, 'object')).filter(({ imageId }) => imageId === '2').length,
    rejected: (await saved(page, 'suggestion')).filter(({ rejected }) => rejected).length,
  });
  for (const [answer, outcome] of [
    ['Cancel', { finished: 0, objects: 0, rejected: 0 }],
    ['Reject and finish', { finished: 2, objects: 0, rejected: 4 }],
    ['Accept and finish', { finished: 2, objects: 4, rejected: 0 }],
  ] as const) {
    await button(page, 'Finished').click();
    await button(page, answer).click();
    await expect.poll(state).toEqual(outcome);
    if (outcome.finished) await page.keyboard.press('Control+z');
  }
});

for (const stage of ['Train', 'Export'] as const) {
  test(`finishing in bulk on the ${stage} stage asks about open suggestions too`, async ({ page }) => {
    const { click, className } = HARBOUR[2].objects.at(-1);
    await openHarbour(page, [
      ...suggestions,
      { kind: 'object', id: 'started', order: 0, imageId: '2', classId: className, click },
    ]);
    await goToStage(page, stage);
    // Results replaces the editor, and the question must appear there too.
    await pick(page, stage === 'Train' ? 'Results' : /^Training set/);
    await button(page, 'Yes, mark as finished').click();
    await expect(page.getByRole('dialog')).toContainText('4 suggestions are still open');
    await button(page, 'Accept and finish').click();
    await expect.poll(async () => (await byId(page, 'image')).get('2').finished.length).toBe(2);
    expect((await saved(page, 'object')).filter(({ imageId }) => imageId === '2')).toHaveLength(5);
  });
}

test('machine boxes are accepted, rejected, reclassified and fixed, most doubtful first', async ({ page }) => {
  await openHarbour(page);
  await goToStage(page, 'Review');
  await expect(tiles(page).first()).toBeVisible();
  const { objects } = HARBOUR[0];
  const [first, second, third] = [1, 2, 3].map((back) => `0-${objects.length - back}`);

  for (const key of ['a', 'x', '1', 'f']) await page.keyboard.press(key);
  const pad = page.getByRole('application', { name: 'The box' });
  await expect(pad).toBeFocused();
  await page.keyboard.press('e');
  await pad.hover();
  const { x, y, width, height } = await pad.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 30, y + height / 2);
  await page.mouse.up();
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(tiles(page).nth(2)).toContainText('fixed');
  const labels = await byId(page, 'object');
  const before = objects.at(-3).box;
  expect(labels.get(first)).toMatchObject({ accepted: true });
  expect(labels.has(second)).toBe(false);
  expect(labels.get(third)).toMatchObject({ classId: 'car', box: { w: before.w, h: before.h } });
  expect(Math.sin(labels.get(third).box.angle - before.angle)).toBeCloseTo(Math.sin(Math.PI / 180), 5);
  expect(Math.hypot(labels.get(third).box.cx - before.cx, labels.get(third).box.cy - before.cy)).toBeGreaterThan(1);
  await expectAccessible(page);

  const pageSize = await tiles(page).count();
  const accepted = async () => (await saved(page, 'object')).filter((object) => object.accepted).length;
  await page.keyboard.press('Shift+A');
  await expect(page.getByText(`${pageSize + 1}–${2 * pageSize} of`)).toBeVisible();
  expect(await accepted()).toBe(pageSize - 2);
  await page.keyboard.press('Control+z');
  await expect.poll(accepted).toBe(1);
});

test('suggestions follow the score slider, and one on finished ground is a missed label', async ({ page }) => {
  const missed = { ...suggestions[0], id: 'missed', imageId: '0', score: 0.9 };
  await openHarbour(page, [...suggestions, missed]);
  await goToStage(page, 'Review');
  await pick(page, 'Disputed labels (1)');
  await expect(tiles(page)).toHaveText([/missed/]);

  await pick(page, 'Suggestions (5)');
  await page.getByRole('slider', { name: 'Lowest score' }).focus();
  for (let i = 0; i < 5; i++) await page.keyboard.press('PageUp');
  await expect(tiles(page)).toHaveText([/60%/, /80%/, /90%/]);
  await button(page, 'Reject').click();
  await button(page, 'Accept').click();
  expect((await byId(page, 'suggestion')).get('s2')).toMatchObject({ rejected: true });
  expect((await byId(page, 'machine')).get('s3')).toMatchObject({ source: 'detector' });
});
