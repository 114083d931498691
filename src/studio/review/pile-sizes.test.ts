import { expect, test } from 'vitest';
import { updated } from '../../project/edit';
import { History } from '../../project/history';
import { acceptSuggestion } from '../../project/suggestions';
import { PileTally } from './pile-sizes';
import { boxAt, harbour, machine, object, suggestion } from './testing/harbour';

const clicked = (id) => [object(id, { click: { x: 50, y: 50 } }), machine(id, boxAt(50, 50))];

test('the sizes of the piles follow verdicts, changes of class and undo', () => {
  const project = harbour(
    ...clicked('a'),
    ...clicked('b'),
    suggestion('missed', boxAt(50, 150)),
    suggestion('faint', boxAt(50, 250), { score: 0.2 }),
    suggestion('unfinished', boxAt(50, 350), { classId: 'dock' }),
  );
  const history = new History(project);
  const tally = new PileTally(project, new Map([['ship', 0.5]]));
  project.subscribe((edit) => tally.follow(edit));
  const shipsAndDocks = () =>
    ['boxes', 'suggestions', 'disputes'].map((pile) =>
      ['ship', 'dock'].map((id) => tally.sizes()[pile].get(id) ?? 0).join(),
    );
  expect(shipsAndDocks()).toEqual(['2,0', '1,1', '1,0']);

  history.commit([
    updated(project.get('object', 'a'), { accepted: true }),
    updated(project.get('object', 'b'), { classId: 'dock' }),
    ...acceptSuggestion(project, project.get('suggestion', 'missed')),
  ]);
  expect(shipsAndDocks()).toEqual(['0,1', '0,1', '0,0']);
  history.undo();
  expect(shipsAndDocks()).toEqual(['2,0', '1,1', '1,0']);
});
