import { expect, test } from 'vitest';
import { added, removed, updated } from '../../project/edit';
import { History } from '../../project/history';
import { acceptSuggestion } from '../../project/suggestions';
import { boxAt, harbour, machine, object, suggestion } from '../review/testing/harbour';
import { Tally } from './census';

test('the counts follow edits, machine boxes and undo', () => {
  const click = { x: 5, y: 5 };
  const project = harbour(object('a', { click }), object('b', { box: boxAt(9, 9) }), suggestion('c', boxAt(90, 90)));
  const [tally, history] = [new Tally(project), new History(project)];
  project.subscribe((edit) => tally.follow(edit));
  const unchanged = { classes: 2, images: 1, objects: 2, learnt: 0 };
  const start = { ...unchanged, drawn: 1, accepted: 0, guessed: 0, boxless: 1, finished: 1, heldOut: 0 };
  expect(tally.census()).toEqual(start);

  project.apply([added(machine('a', boxAt(5, 5)))]);
  history.commit([
    removed(project.get('object', 'b')),
    ...acceptSuggestion(project, project.get('suggestion', 'c')),
    updated(project.get('image', 'quay'), { heldOut: true }),
  ]);
  expect(tally.census()).toEqual({
    ...unchanged,
    drawn: 0,
    accepted: 1,
    guessed: 1,
    boxless: 0,
    finished: 0,
    heldOut: 1,
  });

  history.undo();
  expect(tally.census()).toEqual({ ...start, guessed: 1, boxless: 0 });
});
