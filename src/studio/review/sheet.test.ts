import { beforeEach, expect, test, vi } from 'vitest';
import { added } from '../../project/edit';
import { currentProject, startSession } from '../session';
import { currentEntry, dealSheet, saveFix, useSheet } from './sheet';
import { boxAt, harbour, machine, object } from './testing/harbour';

vi.mock('../storage/storage', () => ({ projectStore: {} }));

const clicked = (id, x, doubt) => [object(id, { click: { x, y: 50 } }), machine(id, boxAt(x, 50), doubt)];

beforeEach(() => startSession('one', harbour(...clicked('a', 50, 0.9), ...clicked('b', 200, 0.5))));

test('a fix goes to the object that it was opened on, though new boxes reorder the sheet', () => {
  dealSheet();
  useSheet.setState({ fixing: currentEntry() });
  currentProject().apply([added(machine('a', boxAt(50, 50), 0.1))]);
  dealSheet();
  expect(currentEntry().id).toBe('b');
  saveFix(useSheet.getState().fixing, boxAt(52, 50), 'ship');
  expect(['a', 'b'].map((id) => currentProject().get('object', id).box)).toEqual([boxAt(52, 50), undefined]);
});

test('a filter on a class that is gone hides nothing', () => {
  useSheet.setState({ classId: 'deleted' });
  dealSheet();
  expect(useSheet.getState()).toMatchObject({ classId: undefined, entries: { length: 2 } });
});
