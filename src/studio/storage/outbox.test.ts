import { afterEach, expect, it, vi } from 'vitest';
import { Outbox, saveNow, useSaving } from './outbox';

afterEach(() => vi.useRealTimers());

it('sends a burst as one write, and is saved only when the last write has ended', async () => {
  const writes = [];
  const outbox = new Outbox((batch) => new Promise((finish) => writes.push({ batch, finish })));
  outbox.add('a', 1);
  outbox.add('b', 1);
  await vi.waitUntil(() => writes.length === 1);
  outbox.add('a', 2);
  outbox.add('a', 3);
  writes[0].finish();
  await vi.waitUntil(() => writes.length === 2);
  expect(useSaving.getState().waiting).toBe(1);
  writes[1].finish();
  expect(await saveNow()).toBe(true);
  expect(writes.map(({ batch }) => Object.fromEntries(batch))).toEqual([{ a: 1, b: 1 }, { a: 3 }]);
  expect(useSaving.getState().waiting).toBe(0);
});

it('keeps what it could not write, says why, and tries again by itself', async () => {
  vi.useFakeTimers();
  const write = vi.fn().mockRejectedValueOnce(new DOMException('', 'QuotaExceededError'));
  const outbox = new Outbox(write);
  outbox.add('a', 1);
  expect(await saveNow()).toBe(false);
  outbox.add('b', 2);
  expect(useSaving.getState().failure).toBe("The browser's storage is full.");
  await vi.runAllTimersAsync();
  expect(Object.fromEntries(write.mock.lastCall[0])).toEqual({ a: 1, b: 2 });
  expect(useSaving.getState()).toEqual({ waiting: 0, failure: undefined });
});
