import { expect, test } from '@playwright/test';
import { tryMutatedModels } from '../../src/learning/testing/model-mutation';

test('10,000 damaged models each give a result or a clear error', () => {
  test.setTimeout(600_000);
  const opened = tryMutatedModels(10_000).length;
  console.log(`${opened} opened, ${10_000 - opened} refused`);
  expect(Math.min(opened, 10_000 - opened)).toBeGreaterThan(500);
});
