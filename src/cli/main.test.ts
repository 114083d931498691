import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

let root;
let runs = 0;
const at = (path) => join(root, path);
const { argv } = process;

/** Words that start with @ are paths in the test's folder. */
async function pinbox(line) {
  const stderr = vi
    .spyOn(console, 'error')
    .mockClear()
    .mockImplementation(() => {});
  const progress = vi
    .spyOn(process.stderr, 'write')
    .mockClear()
    .mockImplementation(() => true);
  process.argv = ['node', 'pinbox', ...line.split(' ').map((word) => (word[0] === '@' ? at(word.slice(1)) : word))];
  process.exitCode = 0;
  // The query makes it a new module, which runs again.
  await import(/* @vite-ignore */ `./main.ts?run=${runs++}`);
  return { code: process.exitCode, said: stderr.mock.calls.join('\n'), worked: progress.mock.calls.length > 0 };
}

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'pinbox-'));
  for (const folder of ['images', 'dota']) await mkdir(at(folder));
  await sharp({ create: { width: 16, height: 16, channels: 3, background: 'grey' } }).toFile(at('images/a.png'));
  await writeFile(at('clicks.csv'), 'image,x,y,class\na.png,8,8,car\n');
  await writeFile(at('dota/a.txt'), '2 2 12 2 12 8 2 8 car 0\n');
});

afterEach(async () => {
  Object.assign(process, { argv, exitCode: 0 });
  vi.restoreAllMocks();
  await rm(root, { recursive: true });
});

test('one click on a 16 px image gets its box', async () => {
  expect(await pinbox('label @images --labels @clicks.csv --method guess --out @out')).toMatchObject({
    code: 0,
    worked: true,
  });
  expect(await readFile(at('out/a.txt'), 'utf8')).toMatch(/^(\S+ ){8}car 0$/m);
});

test('a file that is not an image exits 2, naming the file and the cause', async () => {
  await writeFile(at('images/b.png'), 'just some text');
  const { code, said } = await pinbox('label @images --labels @clicks.csv --out @out');
  expect([code, said]).toEqual([2, expect.stringMatching(/b\.png: .*not .*image/)]);
});

test('a broken label line exits 2, naming the file, the line and the cause', async () => {
  await writeFile(at('dota/a.txt'), '2 2 12 2 12 8 2 8 car 0\n2 2 12 2 12 eight 2 8 car 0\n');
  const { code, said } = await pinbox('train @images --labels @dota --out @model.pinbox');
  expect([code, said]).toEqual([2, expect.stringMatching(/a\.txt, line 2: .*number/)]);
});

test.each([
  ['label @images --labels @clicks.csv --out @clicks.csv/out', 'cannot be written'],
  ['label @images --labels @clicks.csv --out @out --trace @clicks.csv', 'cannot be written'],
  ['label @images --labels @dota --out @dota', 'is an input'],
  ['label @images --labels @clicks.csv --out @out --format geojson', 'no georeference'],
  ['label @images --labels @clicks.csv --out @out --method guess --save-model @model', 'nothing to save'],
  ['train @images --labels @dota --out @clicks.csv/model.pinbox', 'cannot be written'],
  ['detect @images --model src/learning/testing/version-1.pinbox --out @clicks.csv', 'cannot be written'],
])('%s is refused before any work', async (line, cause) => {
  expect(await pinbox(line)).toEqual({ code: 2, said: expect.stringContaining(cause), worked: false });
});
