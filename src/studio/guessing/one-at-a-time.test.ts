import { expect, test, vi } from 'vitest';
import { oneAtATime } from './one-at-a-time';

test('work that arrives just as a step has found none is still done', async () => {
  const waiting: string[] = [];
  const [looked, answer] = [vi.fn(), vi.fn()];
  const wake = oneAtATime(() => {
    const found = waiting.pop();
    looked(found);
    return new Promise((resolve) => answer.mockImplementation(() => resolve(!!found)));
  });
  wake();
  await vi.waitFor(() => expect(looked).toHaveBeenCalledOnce());
  answer();
  waiting.push('click');
  wake();
  await vi.waitFor(() => expect(looked).toHaveBeenLastCalledWith('click'));
});
