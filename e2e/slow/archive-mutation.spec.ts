import { expect, test } from '@playwright/test';
import { tryMutatedArchives } from '../../src/formats/archive/testing/mutation';

test('10,000 damaged archives each give a result or a clear error', async () => {
  test.setTimeout(600_000);
  const { opened, refused } = await tryMutatedArchives(10_000);
  console.log(`${opened} opened, ${refused} refused`);
  expect(Math.min(opened, refused)).toBeGreaterThan(1000);
});
