/** From clicks to a saved detector, on the sample, with real training on WebGPU. */
import { expect, test } from '@playwright/test';
import { mean } from 'd3-array';
import { iou } from '../src/geometry/overlap';
import { describeModel } from '../src/jobs/model';
import { canvasOf, clickAt, drag, saved } from './support/editor';
import { exportLabels } from './support/labels';
import { watchForLeaks } from './support/privacy';
import { openSample, SAMPLE } from './support/sample';
import { button, goToStage, pick, setUp } from './support/stages';
import { downloaded, finishedTrace } from './support/whole-job';

const PATIENT = { timeout: 300_000 };
const TRUTH = SAMPLE.flatMap(({ objects }) => objects);

async function meanIou(page) {
  const boxes = new Map((await saved(page, 'machine')).map(({ id, box }) => [id, box]));
  return mean(await saved(page, 'object'), ({ id, click }) => {
    const truth = TRUTH.find((object) => object.click.x === click?.x && object.click.y === click?.y);
    return truth && iou(boxes.get(id), truth.box);
  });
}

test('clicks become boxes, and boxes a detector, on WebGPU and with nothing leaving the tab', async ({
  page,
  context,
  baseURL,
}) => {
  test.setTimeout(900_000);
  const leaks = await watchForLeaks(context, baseURL);
  let flop = 0;

  await test.step('open the sample, click, draw, undo and reload', async () => {
    await openSample(page);
    const count = async () => (await saved(page, 'object')).length;
    const before = await count();
    await canvasOf(page).waitFor();
    await page.keyboard.press('b');
    await drag(page, [100, 200], [300, 200]);
    await clickAt(page, [200, 205]);
    await expect.poll(count).toBe(before + 1);
    await page.keyboard.press('Control+z');
    await expect.poll(async () => (await saved(page, 'machine')).length, PATIENT).toBe(before);
    await page.reload();
    await expect.poll(count).toBe(before);
  });

  await test.step('learn boxes with PointOBB', async () => {
    await goToStage(page, 'Learn');
    await pick(page, 'PointOBB');
    await pick(page, 'None');
    await setUp(page, 'webgpu', { Steps: 60 });
    await button(page, 'Learn boxes').click();
    await expect(page.getByText(/Running on WebGPU/)).toBeVisible(PATIENT);
    const sources = async () => new Set((await saved(page, 'machine')).map(({ source }) => source));
    await expect.poll(sources, PATIENT).toEqual(new Set(['guess', 'pointobb']));
    await expect(page.getByText(/ left/)).toBeVisible(PATIENT);

    const { backend, losses } = await finishedTrace(page, 'Learn again', PATIENT.timeout);
    expect(backend.name).toBe('webgpu');
    expect(await sources()).toEqual(new Set(['pointobb']));
    // Untrained, PointOBB's boxes score about 0.3.
    expect(await meanIou(page)).toBeGreaterThan(0.45);
    flop += losses.at(-1).flop;
  });

  await test.step('train a detector with SOOD++', async () => {
    await goToStage(page, 'Train');
    await pick(page, 'None');
    await setUp(page, 'webgpu', { Steps: 36, 'burn-in': 0.85 });
    await button(page, 'Train detector').click();
    await expect(page.getByRole('img', { name: 'Clean transport plan, as flows' })).toBeVisible(PATIENT);

    const { backend, losses, scores } = await finishedTrace(page, 'Train again', PATIENT.timeout);
    expect(backend.name).toBe('webgpu');
    expect(losses.at(-1).losses.NGC).toBeGreaterThan(0);
    expect(scores.mAP50).toBeGreaterThan(0.3);
    expect(flop + losses.at(-1).flop).toBeLessThan(0.4e12);
  });

  await test.step('detect, save the model and export', async () => {
    await page.getByRole('button', { name: /Where to look/ }).click();
    await page.getByRole('option', { name: 'Unfinished images' }).click();
    await button(page, 'Detect').click();
    await expect(page.getByText(/Detection is done/)).toBeVisible(PATIENT);
    const unseen = SAMPLE.filter(({ role }) => role === 'unlabelled').flatMap(({ objects }) => objects);
    expect((await saved(page, 'suggestion')).length).toBeGreaterThan(unseen.length / 2);
    expect(describeModel(await downloaded(page, 'Save model'), 'saved')).toMatchObject({
      kind: 'detector',
      classNames: ['car', 'boat'],
    });

    await goToStage(page, 'Export');
    const first = SAMPLE[0].name.replace('.jpg', '.txt');
    for (const [format, fields] of [
      ['DOTA', 10],
      ['YOLO-OBB', 9],
    ] as const) {
      const [, file] = [...(await exportLabels(page, format))].find(([name]) => name.endsWith(first));
      const lines = (await file.text()).trim().split('\n');
      expect(lines.map((line) => line.split(' ').length)).toEqual(SAMPLE[0].objects.map(() => fields));
    }
  });

  expect(leaks).toEqual([]);
});
