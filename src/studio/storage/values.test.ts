import 'fake-indexeddb/auto';
import { beforeEach, expect, test } from 'vitest';
import { useNotices } from '../notices';
import { cursorSchema } from '../runs/schemas';
import { ProjectValues } from './values';

const cursor = { part: 1, section: 2 };
const notices = () => useNotices.getState().map(({ text }) => text);

beforeEach(() => useNotices.setState([], true));

test('a kept value is recalled on a later visit, and a missing one is no fault', async () => {
  await new ProjectValues('sound').keep('cursor', cursor);
  const values = new ProjectValues('sound');
  expect(await values.recall('cursor', cursorSchema)).toEqual(cursor);
  expect(await values.recall('other', cursorSchema)).toBeUndefined();
  expect(notices()).toEqual([]);
});

test('a newer value is reported, and neither overwritten nor deleted', async () => {
  const values = new ProjectValues('newer');
  await values.put('cursor', { version: 2, place: 7 });
  expect(await values.recall('cursor', cursorSchema)).toBeUndefined();
  await values.keep('cursor', cursor);
  await values.delete('cursor');
  expect(await values.get('cursor')).toEqual({ version: 2, place: 7 });
  expect(notices()).toEqual([expect.stringContaining('newer Pinbox')]);
});

test('damaged values are set aside, with one notice', async () => {
  const values = new ProjectValues('damaged');
  const damaged = [null, 'text', { version: 1, value: { part: -1 } }];
  for (const value of damaged) {
    await values.put('cursor', value);
    expect(await values.recall('cursor', cursorSchema)).toBeUndefined();
  }
  const aside = await Promise.all((await values.list('damaged/')).map((key) => values.get(key)));
  expect(aside).toEqual(expect.arrayContaining(damaged));
  expect(await values.get('cursor')).toBeUndefined();
  expect(notices()).toEqual([expect.stringContaining('damaged')]);
});
