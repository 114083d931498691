import { expect, test } from 'vitest';
import { History } from '../../project/history';
import { machineBoxQueue, mostDoubtfulFirst, suggestionQueue } from './queue';
import { boxAt, harbour, machine, object, suggestion } from './testing/harbour';
import { accept, fix, reject, standingOf } from './verdicts';

const click = { x: 50, y: 50 };
const guessed = (id, doubt, fields = {}) => [object(id, { click, ...fields }), machine(id, boxAt(50, 50), doubt)];

test('the most doubtful box comes first, and drawn or accepted ones not at all', () => {
  const project = harbour(
    ...guessed('sure', 0.1),
    ...guessed('unsure', 0.9),
    ...guessed('passed', 1, { accepted: true }),
    ...guessed('drawn', 1, { box: boxAt(50, 50) }),
  );
  expect(mostDoubtfulFirst(machineBoxQueue(project)).map(({ id }) => id)).toEqual(['unsure', 'sure']);
});

test.each([
  ['accepted', accept],
  ['rejected', reject],
  ['fixed', (project, entry) => fix(project, entry, boxAt(52, 50), 'dock')],
])('a box or a suggestion can be %s, and undo opens it again', (verdict, rule) => {
  const project = harbour(...guessed('a', 0.5), suggestion('b', boxAt(200, 200)));
  const history = new History(project);
  const open = () => [...machineBoxQueue(project), ...suggestionQueue(project, new Map())];
  const entries = open();
  history.commit(entries.flatMap((entry) => rule(project, entry)));
  expect(entries.map((entry) => standingOf(project, entry).verdict)).toEqual([verdict, verdict]);
  expect(open()).toEqual([]);
  history.undo();
  expect(open()).toEqual(entries);
});

test('a suggestion that is accepted and then rejected is remembered as rejected', () => {
  const project = harbour(suggestion('b', boxAt(200, 200)));
  const [entry] = suggestionQueue(project, new Map());
  for (const rule of [accept, reject]) project.apply(rule(project, entry));
  expect(project.count('object')).toBe(0);
  expect(project.get('suggestion', 'b').rejected).toBe(true);
});
