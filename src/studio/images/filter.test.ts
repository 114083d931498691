import { expect, test } from 'vitest';
import { added } from '../../project/edit';
import { harbour, image } from '../review/testing/harbour';
import { listedImages } from './filter';

test('the filter ignores letter case, and follows images that are added', () => {
  const project = harbour(image('field'));
  const listed = () => listedImages(project, { text: ' QUAY', state: 'all' }).map(({ id }) => id);
  expect(listed()).toEqual(['quay']);
  project.apply([added(image('Old Quay', { order: -1 }))]);
  expect(listed()).toEqual(['Old Quay', 'quay']);
});
