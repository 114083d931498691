import { expect, test } from 'vitest';
import { removed, updated } from '../../project/edit';
import { boxAt, harbour, machine, object } from '../review/testing/harbour';
import { byId, storeBoxes } from './machine-boxes';

test('a late answer is stored only for objects that the user has left alone', () => {
  const objects = ['alone', 'renamed', 'moved', 'drawn', 'accepted', 'deleted'].map((id) =>
    object(id, { click: { x: 5, y: 5 } }),
  );
  const project = harbour(...objects);
  const [, renamed, moved, drawn, accepted, deleted] = objects;
  project.apply([
    updated(renamed, { classId: 'dock' }),
    updated(moved, { click: { x: 6, y: 5 } }),
    updated(drawn, { box: boxAt(5, 5) }),
    updated(accepted, { accepted: true }),
    removed(deleted),
  ]);
  const edit = storeBoxes(
    project,
    objects.map(({ id }) => machine(id, boxAt(5, 5))),
    byId(objects),
  );
  expect(edit.map(({ after }) => after.id)).toEqual(['alone', 'renamed']);
});
