import { expect, test } from 'vitest';
import { Backlog } from './backlog';

test('the open image goes first, and on it the newest click', () => {
  const backlog = new Backlog();
  for (const [id, imageId] of ['a1', 'b2', 'c2', 'd2', 'e3']) backlog.add({ id, imageId });
  backlog.delete({ id: 'e', imageId: '3' });
  expect(backlog.take('2', 2)).toEqual({ imageId: '2', ids: ['d', 'c'] });
  expect(backlog.take('2', 2)).toEqual({ imageId: '2', ids: ['b'] });
  expect(backlog.take('2')).toEqual({ imageId: '1', ids: ['a'] });
  expect(backlog.take('2')).toBeUndefined();
});
