import { readFile } from 'node:fs/promises';
import { fromBinary } from '@bufbuild/protobuf';
import { expect, type Page, test } from '@playwright/test';
import { ModelProtoSchema } from 'onnx-buf';
import { madeUpWeights } from '../src/learning/backbone/testing/timm';
import { VERSION_1 } from '../src/learning/testing/model-files';
import { watchForLeaks } from './support/privacy';
import { button, goToStage, openHarbour, pick, setUp } from './support/stages';

const ADDRESS = 'https://huggingface.co/timm/resnet18.a1_in1k/resolve/main/model.safetensors';
const RESNET = Buffer.from(madeUpWeights('resnet18'));

async function giveFile(page: Page, buttonName: string, name: string, buffer: Buffer) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, buttonName).click()]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

async function chooseResNet(page: Page) {
  await openHarbour(page);
  await goToStage(page, 'Learn');
  await pick(page, 'PointOBB');
  await setUp(page, 'wasm', { Steps: 1 });
  await page.getByRole('button', { name: /Backbone$/ }).click();
  await page.getByRole('option', { name: 'ResNet-18' }).click();
}

async function startLearning(page: Page) {
  await button(page, 'Learn boxes').click();
  await expect(page.getByText(/Running on/)).toBeVisible({ timeout: 45_000 });
}

test('a loaded detector is exported as ONNX', async ({ page }) => {
  await openHarbour(page);
  await goToStage(page, 'Export');
  await expect(button(page, 'Export ONNX')).toBeDisabled();
  await giveFile(page, 'Load model', 'a.pinbox', VERSION_1);
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export ONNX').click()]);
  const { metadataProps } = fromBinary(ModelProtoSchema, await readFile(await file.path()));
  expect(metadataProps.find(({ key }) => key === 'names')?.value).toBe('{0: "car", 1: "船"}');
});

test('a backbone is the only thing that is fetched from outside', async ({ page, context, baseURL }) => {
  const leaks = await watchForLeaks(context, baseURL as string);
  await context.route(ADDRESS, (route) =>
    route.fulfill({ body: RESNET, headers: { 'Access-Control-Allow-Origin': '*' } }),
  );
  await chooseResNet(page);
  expect(leaks).toEqual([]);
  await startLearning(page);
  expect(leaks).toEqual([ADDRESS]);
});

test('a backbone from a file needs no network', async ({ page, context, baseURL }) => {
  const leaks = await watchForLeaks(context, baseURL as string);
  await context.route(ADDRESS, (route) => route.abort());
  await chooseResNet(page);
  await giveFile(page, 'Choose the backbone’s file', 'a.pinbox', VERSION_1);
  await expect(page.getByText(/a\.pinbox: does not hold timm's ResNet-18/)).toBeVisible();
  await giveFile(page, 'Choose the backbone’s file', 'model.safetensors', RESNET);
  await expect(page.getByText('Read from your file.')).toBeVisible();
  await startLearning(page);
  expect(leaks).toEqual([]);
});
