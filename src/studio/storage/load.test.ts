import 'fake-indexeddb/auto';
import { describe, expect, it } from 'vitest';
import { aClass, aClick, anImage } from '../../formats/archive/testing/archives';
import { useNotices } from '../notices';
import { createEntry, duplicateEntry, entryOf, eraseEntry, isUntouched, refreshCatalogue } from './catalogue';
import { database, keysOf } from './database';
import { appendToJournal, rewriteJournal } from './journal';
import { loadProject } from './load';

const pagesOf = async (id) => (await database()).getAll('journal', keysOf(id));

async function stored(...pages) {
  const id = await createEntry();
  for (const page of pages) await appendToJournal(id, page);
  return entryOf(id);
}

const manyMoves = Array.from({ length: 5000 }, (_, x) => aClick('p', 'a', x));

describe('a stored project', () => {
  it('is untouched only while it has no name and nothing stored', async () => {
    const entries = [await stored(), await stored([aClass('car')]), { ...(await stored()), name: 'Quay' }];
    expect(await Promise.all(entries.map(isUntouched))).toEqual([true, false, false]);
  });

  it('of format 1 opens', async () => {
    const db = await database();
    const car = { kind: 'class', id: 'c', order: 1, name: 'car', colour: '#ffd23f' };
    await db.put('journal', [car, { ...car, id: 'd' }], ['old', 1]);
    await db.put(
      'journal',
      [
        { ...car, name: 'van' },
        { kind: 'class', id: 'd', gone: true },
      ],
      ['old', 2],
    );
    const project = await loadProject({ id: 'old', name: 'Old', version: 1, openedAt: 0 });
    expect(project.records()).toEqual([{ ...car, name: 'van' }]);
  });

  it('grows by the edit alone', async () => {
    const { id } = await stored(manyMoves, [aClass('car')]);
    expect((await pagesOf(id)).at(-1)).toEqual([aClass('car')]);
  });

  it('sheds its history on opening, and is the same afterwards', async () => {
    const entry = await stored([aClass('car'), anImage('a')], manyMoves);
    await loadProject(entry);
    expect(await pagesOf(entry.id)).toEqual([[aClass('car'), anImage('a'), aClick('p', 'a', 4999)]]);
  });

  it('is left as it was by a rewrite that breaks off', async () => {
    const { id } = await stored([aClass('car')]);
    await expect(rewriteJournal(id, [...manyMoves, { cannotBeCloned() {} }])).rejects.toThrow();
    expect(await pagesOf(id)).toEqual([[aClass('car')]]);
  });

  it('from a newer Pinbox is refused untouched', async () => {
    const entry = await stored(manyMoves);
    await expect(loadProject({ ...entry, version: 2 })).rejects.toThrow('saved by a newer Pinbox');
    expect((await pagesOf(entry.id)).flat()).toHaveLength(5000);
  });

  it('opens without a damaged record, which stays on disk', async () => {
    const entry = await stored([aClick('bad', 'a', NaN)], manyMoves);
    expect((await loadProject(entry)).all('object').map(({ id }) => id)).toEqual(['p']);
    expect(useNotices.getState().at(-1).text).toContain('1 damaged record');
    expect((await pagesOf(entry.id))[0][0].id).toBe('bad');
  });

  it('outlives the project that it was duplicated from', async () => {
    const original = await stored([aClass('car')]);
    await duplicateEntry(original);
    await eraseEntry(original.id);
    const copy = (await refreshCatalogue()).find(({ name }) => name === `${original.name} copy`);
    expect((await loadProject(copy)).records()).toEqual([aClass('car')]);
    expect(await pagesOf(original.id)).toEqual([]);
  });
});
