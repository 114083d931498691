import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { describeModel } from '../src/jobs/model';
import { SAMPLE } from './support/sample';

test('Ctrl-C during training leaves a usable model, also when npx repeats the signal', async () => {
  const [images, labels, model] = ['images', 'a.txt', 'model.pinbox'].map((name) => test.info().outputPath(name));
  const { width, height, draw } = SAMPLE[0];
  await mkdir(images, { recursive: true });
  await sharp(draw().data, { raw: { width, height, channels: 4 } }).toFile(`${images}/a.png`);
  await writeFile(labels, '100 100 140 100 140 120 100 120 car 0\n');

  const args = ['train', images, '--labels', labels, '--out', model, '--backend', 'wasm'];
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args]);
  const exited = once(child, 'exit');
  for await (const text of child.stderr.iterator({ destroyOnReturn: false })) {
    if (/Learning|Stopping/.test(text)) child.kill('SIGINT');
    if (/Stopping/.test(text)) break;
  }
  expect(await exited).toEqual([0, null]);
  expect(describeModel(await readFile(model), model)).toMatchObject({ kind: 'detector', classNames: ['car'] });
});
