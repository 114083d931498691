import { expect, test } from 'vitest';
import { suggest, withdrawDuplicates, withdrawSuggestions } from './suggestions';
import { boxAt, finding, harbour, machine, object, suggestion } from './testing/harbour';

const suggestedAt = (project, findings) => suggest(project, 'quay', findings).map(({ after }) => after.box.cx);
const removedIds = (edit) => edit.map(({ before }) => before.id);

test('an object that is clicked or boxed is not suggested again, but its neighbour is', () => {
  const project = harbour(object('a', { click: { x: 110, y: 102 } }), object('b', { box: boxAt(200, 100) }));
  const findings = [boxAt(100, 100), boxAt(203, 101), boxAt(201, 111)].map((box) => finding(box));
  expect(suggestedAt(project, findings)).toEqual([201]);
});

test('a click counts even when its machine box is far too small', () => {
  const project = harbour(object('a', { click: { x: 100, y: 100 } }), machine('a', boxAt(100, 100, 3, 3)));
  expect(suggestedAt(project, [finding(boxAt(100, 100))])).toEqual([]);
});

test('another class is suggested round an object, but not in its very place', () => {
  const project = harbour(object('a', { box: boxAt(100, 100) }));
  const findings = [finding(boxAt(101, 100, 200, 80), 'dock'), finding(boxAt(102, 100), 'dock')];
  expect(suggestedAt(project, findings)).toEqual([101]);
});

test('a rejected suggestion survives a new search, and never returns', () => {
  const project = harbour(suggestion('no', boxAt(100, 100), { rejected: true }), suggestion('old', boxAt(300, 100)));
  project.apply(withdrawSuggestions(project, 'quay'));
  expect(project.all('suggestion').map(({ id }) => id)).toEqual(['no']);
  expect(suggestedAt(project, [finding(boxAt(104, 101)), finding(boxAt(300, 100))])).toEqual([300]);
});

test('searching an area leaves the suggestions outside it', () => {
  const project = harbour(suggestion('in', boxAt(50, 50)), suggestion('out', boxAt(300, 50)));
  expect(removedIds(withdrawSuggestions(project, 'quay', { x: 0, y: 0, width: 100, height: 100 }))).toEqual(['in']);
});

test('clicking a suggested object withdraws the suggestion', () => {
  const clicked = object('a', { click: { x: 55, y: 52 } });
  const project = harbour(clicked, suggestion('same', boxAt(50, 50)), suggestion('other', boxAt(50, 70)));
  expect(removedIds(withdrawDuplicates(project, project.all('suggestion'), [clicked]))).toEqual(['same']);
});

test('a section that is searched again adds only what was not stored', () => {
  const project = harbour();
  project.apply(suggest(project, 'quay', [finding(boxAt(100, 100))]));
  const findings = [boxAt(100.01, 100), boxAt(115, 103), boxAt(300, 100)].map((box) => finding(box));
  expect(suggestedAt(project, findings)).toEqual([115, 300]);
});
