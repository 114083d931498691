import { expect, test } from 'vitest';
import { History } from '../../project/history';
import { recordSchema } from '../../project/records';
import { findDisputes, stillStands } from './disputes';
import { disputeQueue } from './queue';
import { boxAt, finding, harbour, object, suggestion } from './testing/harbour';
import { accept, fix, reject, standingOf } from './verdicts';

const labels = () =>
  harbour(
    object('good', { box: boxAt(50, 50) }),
    object('misnamed', { box: boxAt(50, 150), classId: 'dock' }),
    object('baggy', { box: boxAt(50, 250, 60, 20) }),
    object('first', { box: boxAt(50, 350) }),
    object('second', { box: boxAt(53, 351) }),
    object('unseen', { box: boxAt(50, 450) }),
  );
const findings = [50, 150, 250, 350].map((y) => finding(boxAt(50, y)));

test('wrong, loose and doubled labels are disputed, and no others', () => {
  const faults = findDisputes(labels(), 'quay', findings).map(({ objectId, fault }) => [objectId, fault]);
  expect(Object.fromEntries(faults)).toEqual({ misnamed: 'wrong class', baggy: 'loose', second: 'doubled' });
});

test('a finding of the label’s own class outweighs one of another', () => {
  const project = harbour(object('a', { box: boxAt(50, 50) }));
  expect(findDisputes(project, 'quay', [finding(boxAt(50, 50), 'dock'), finding(boxAt(54, 51))])).toEqual([]);
});

test('siding with the detector settles every dispute, and its box stays a machine box', () => {
  const project = labels();
  const disputes = findDisputes(project, 'quay', findings);
  for (const entry of disputeQueue(project, disputes, new Map())) project.apply(accept(project, entry));
  expect(disputes.filter((dispute) => stillStands(project, dispute))).toEqual([]);
  expect(project.get('object', 'second')).toBeUndefined();
  expect(project.get('object', 'misnamed').classId).toBe('ship');
  expect(project.get('object', 'baggy').box).toBeUndefined();
  expect(project.get('machine', 'baggy')).toMatchObject({ source: 'detector', box: boxAt(50, 250) });
});

test.each([
  ['rejected', reject],
  ['fixed with no change', (project, entry) => fix(project, entry, entry.box, entry.classId)],
])('a dispute that is %s keeps the label, is not raised again, and comes back with undo', (_, rule) => {
  const project = labels();
  const history = new History(project);
  const open = () => disputeQueue(project, findDisputes(project, 'quay', findings), new Map());
  const entries = open();
  history.commit(entries.flatMap((entry) => rule(project, entry)));
  expect(entries.map((entry) => standingOf(project, entry).verdict)).toEqual(['kept', 'kept', 'kept']);
  expect(recordSchema.parse(project.get('object', 'baggy'))).toMatchObject({ box: { w: 60 }, overruled: ['loose'] });
  expect(open()).toEqual([]);
  history.undo();
  expect(open()).toEqual(entries);
});

test('a suggestion is a missed label only on ground that is finished for its class, and above the slider', () => {
  const project = harbour(
    suggestion('missed', boxAt(50, 50)),
    suggestion('faint', boxAt(50, 150), { score: 0.2 }),
    suggestion('unfinished', boxAt(50, 250), { classId: 'dock' }),
  );
  expect(disputeQueue(project, [], new Map([['ship', 0.5]])).map(({ id }) => id)).toEqual(['missed']);
});
