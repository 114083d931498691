/** Both tests install what is committed, and need a package registry. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { openSample, SAMPLE } from '../support/sample';

const CHECKOUT = resolve(import.meta.dirname, '../..');
const PORT = 4792;

test.use({ baseURL: `http://127.0.0.1:${PORT}` });
test.setTimeout(900_000);

// Outside the checkout, so that Node cannot find a missing dependency in its node_modules.
let folder;
test.beforeEach(async () => (folder = await mkdtemp(join(tmpdir(), 'pinbox-'))));
test.afterEach(() => rm(folder, { recursive: true }));

const run = async (cwd, program, ...args) =>
  (await promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 })).stdout;

async function writeSample(home) {
  await mkdir(join(home, 'images'));
  const rows = ['image,x,y,class'];
  for (const [i, { name, width, height, objects, draw }] of SAMPLE.slice(0, 3).entries()) {
    await sharp(draw().data, { raw: { width, height, channels: 4 } }).toFile(join(home, 'images', name));
    if (i < 2) rows.push(...objects.map(({ click, className }) => `${name},${click.x},${click.y},${className}`));
  }
  await writeFile(join(home, 'clicks.csv'), rows.join('\n'));
  return rows.length - 1;
}

async function installAndUse(source, page) {
  const home = join(folder, 'my work');
  await mkdir(home);
  await writeFile(join(home, 'package.json'), '{}');
  await run(home, 'npm', 'install', '--no-audit', '--no-fund', source);
  const program = join(home, 'node_modules/.bin/pinbox');
  const pinbox = (line) => run(home, program, ...line.split(' '), '--backend', 'wasm');

  const clicks = await writeSample(home);
  await pinbox('label images --labels clicks.csv --out boxes --steps 3');
  const labelFiles = (await readdir(join(home, 'boxes'))).filter((name) => name.endsWith('.txt'));
  const texts = await Promise.all(labelFiles.map((name) => readFile(join(home, 'boxes', name), 'utf8')));
  expect(texts.join('').match(/ (car|boat) /g)).toHaveLength(clicks);
  await pinbox('train images --labels boxes --out model --steps 3');
  await pinbox('detect images --model model --out found --format task1');
  expect(await readdir(join(home, 'found'))).toEqual(expect.arrayContaining(['Task1_boat.txt', 'Task1_car.txt']));

  const server = spawn(program, ['--port', String(PORT)]);
  try {
    expect(String(await once(server.stdout, 'data'))).toContain(`http://127.0.0.1:${PORT}/`);
    await openSample(page);
    await expect(run(home, program, '--port', String(PORT))).rejects.toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is in use'),
    });
  } finally {
    server.kill();
  }
}

test('installed from npm pack, pinbox serves the studio, labels, trains and detects', async ({ page }) => {
  const clone = join(folder, 'clone');
  await run(folder, 'git', 'clone', CHECKOUT, clone);
  await symlink(join(CHECKOUT, 'node_modules'), join(clone, 'node_modules'));
  await run(clone, 'npm', 'pack');
  const tarball = (await readdir(clone)).find((name) => name.endsWith('.tgz'));
  await installAndUse(join(clone, tarball), page);
});

test('installed from a git URL, it does the same', ({ page }) => installAndUse(`git+${pathToFileURL(CHECKOUT)}`, page));
