import { expect, test } from 'vitest';
import { added } from '../../project/edit';
import { History } from '../../project/history';
import { orphanKeeper } from './orphans';
import { boxAt, harbour, image, suggestion } from './testing/harbour';

test.each([
  ['an image', image('pier'), { imageId: 'pier' }],
  ['a class', { kind: 'class', id: 'buoy', order: 3, name: 'buoy', colour: '#ff0000' }, { classId: 'buoy' }],
])('suggestions go when the adding of %s is undone, and return with redo', async (_, owner, fields) => {
  const project = harbour(suggestion('other', boxAt(9, 9)));
  const history = new History(project);
  const ids = () => project.all('suggestion').map(({ id }) => id);
  project.subscribe(orphanKeeper(project));
  history.commit([added(owner)]);
  project.apply([added(suggestion('found', boxAt(50, 50), fields))]);

  history.undo();
  await Promise.resolve();
  expect(ids()).toEqual(['other']);
  history.redo();
  await Promise.resolve();
  expect(ids()).toEqual(['other', 'found']);
});
