import 'fake-indexeddb/auto';
import { beforeEach, expect, it, vi } from 'vitest';
import { anImage } from '../../formats/archive/testing/archives';
import { newId } from '../../project/edit';
import { Project } from '../../project/project';
import { database } from './database';
import { ImageFiles } from './image-files';
import { saveNow } from './outbox';

const disk = vi.hoisted(() => new Map());

vi.mock('./copies', () => ({
  readCopy: async (name) => disk.get(name),
  // As in a browser, the file is there, and empty, before its content is.
  async writeCopy(name, content) {
    disk.set(name, new Blob([]));
    if ((await content.text()).includes('unreadable')) throw new Error('the file has been moved');
    disk.set(name, content);
  },
}));
vi.stubGlobal('navigator', { storage: { estimate: async () => ({}) } });

beforeEach(() => disk.clear());

/** Each image's id is also its content. */
async function visit(projectId, ids) {
  const files = new ImageFiles(projectId, new Project(ids.map((id) => anImage(id, { bytes: id.length }))));
  await files.load();
  return files;
}

async function addedAndReopened(ids) {
  const projectId = newId();
  const first = await visit(projectId, ids);
  for (const id of ids) first.add(id, new Blob([id]));
  await saveNow();
  return { first, next: await visit(projectId, ids) };
}

const textOf = async (files, id) => (await files.file(id)).text();

it('keeps small images in one file, and gives each its own bytes on the next visit', async () => {
  const ids = ['a', 'bb', 'ccc'];
  const { next } = await addedAndReopened(ids);
  expect(disk.size).toBe(1);
  expect(await Promise.all(ids.map((id) => textOf(next, id)))).toEqual(ids);
});

it('copies the rest when one image cannot be read', async () => {
  const { first, next } = await addedAndReopened(['a', 'unreadable', 'ccc']);
  expect([...first.uncopied]).toEqual(['unreadable']);
  expect([await textOf(next, 'a'), await textOf(next, 'ccc')]).toEqual(['a', 'ccc']);
  await expect(next.file('unreadable')).rejects.toThrow('link the image again');
});

it('asks for the images of a file that a crash left empty', async () => {
  const { next } = await addedAndReopened(['a', 'bb']);
  for (const name of disk.keys()) disk.set(name, new Blob([]));
  await expect(next.file('bb')).rejects.toThrow('link the image again');
  expect([...next.missing]).toEqual(['bb']);
});

it('reads a copy that is a whole file', async () => {
  disk.set('whole', new Blob(['abc']));
  await (await database()).put('images', { copy: 'whole' }, ['old', 'abc']);
  expect(await textOf(await visit('old', ['abc']), 'abc')).toBe('abc');
});
