import { expect, test } from 'vitest';
import { harbour } from '../review/testing/harbour';
import { classIdsOf } from './model-classes';

test('a model follows a class that was renamed, and otherwise goes by name', () => {
  const model = { info: { classNames: ['vessel', 'dock', 'crane'] }, classIds: ['ship', 'deleted', 'deleted too'] };
  expect(Object.fromEntries(classIdsOf(harbour(), model))).toEqual({ vessel: 'ship', dock: 'dock' });
});
