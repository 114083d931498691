import { link, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { writeOutput } from './output';

let folder;
const at = (name) => join(folder, name);
beforeEach(async () => (folder = await mkdtemp(join(tmpdir(), 'pinbox-'))));
afterEach(() => rm(folder, { recursive: true }));

it('makes the folders, and leaves nothing but the file', async () => {
  await writeOutput(at('a/b/out.txt'), 'text', []);
  expect(await readdir(at('a/b'))).toEqual(['out.txt']);
  expect(await readFile(at('a/b/out.txt'), 'utf8')).toBe('text');
});

it('replaces an earlier output in one step, never writing into it', async () => {
  await writeFile(at('out.txt'), 'old');
  await link(at('out.txt'), at('reader.txt'));
  await writeOutput(at('out.txt'), 'new', []);
  expect(await readFile(at('out.txt'), 'utf8')).toBe('new');
  expect(await readFile(at('reader.txt'), 'utf8')).toBe('old');
});

it('never overwrites an input, by whatever path it is reached', async () => {
  await writeFile(at('labels.txt'), 'mine');
  await symlink(folder, at('alias'));
  await expect(writeOutput(at('alias/labels.txt'), 'new', [at('labels.txt')])).rejects.toThrow('is an input');
  expect(await readFile(at('labels.txt'), 'utf8')).toBe('mine');
});

it('names an output that cannot be written', async () => {
  await writeFile(at('file'), '');
  await expect(writeOutput(at('file/out.txt'), '', [])).rejects.toThrow(`${at('file/out.txt')}: cannot be written`);
  await expect(writeOutput(folder, '', [])).rejects.toThrow('is a folder');
});
