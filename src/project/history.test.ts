import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mergeClass, moveClass, removeClass } from './classes';
import { added, removed, updated } from './edit';
import { removeImage, setFinished } from './ground';
import { History } from './history';
import { setBox } from './objects';
import { Project } from './project';
import { acceptSuggestion, rejectSuggestion } from './suggestions';
import { aBox, aClass, aMachineBox, anImage, anObject, aSuggestion } from './testing/records';

function start() {
  const project = new Project([
    ...['ship', 'car', 'plane'].map((id) => aClass(id)),
    anImage('image'),
    anImage('other', { finished: ['ship', 'car'] }),
    anObject('a', { click: { x: 5, y: 5 } }),
    anObject('b', { classId: 'car', imageId: 'other', box: aBox(50, 50) }),
    aSuggestion('s', aBox(200, 200)),
    aSuggestion('t', aBox(300, 200), { classId: 'car' }),
  ]);
  return { project, history: new History(project) };
}

const usersPart = (project) =>
  Object.fromEntries(
    ['class', 'image', 'object', 'suggestion'].flatMap((kind) =>
      project.all(kind).map((record) => [`${kind}/${record.id}`, record]),
    ),
  );

/** Each makes an edit of whatever record `n` picks, if there is one. */
const withOne = (kind, edit) => (project, n) => {
  const record = project.all(kind).at(n % project.count(kind));
  return record ? edit(project, record, n) : [];
};
const EDITS = [
  withOne('class', (project, { id }, n) =>
    project
      .images()
      .map((image) => added(anObject(`${image.id}${n}`, { classId: id, imageId: image.id, click: { x: n, y: n } }))),
  ),
  withOne('object', (_, object, n) => [setBox(object, aBox(n, n))]),
  withOne('object', (_, object) => [removed(object)]),
  withOne('suggestion', acceptSuggestion),
  withOne('suggestion', (_, suggestion) => [rejectSuggestion(suggestion)]),
  withOne('image', (project, image, n) => [setFinished(project, image, n % 3 > 0)]),
  withOne('image', removeImage),
  withOne('class', removeClass),
  withOne('class', (project, record) => moveClass(project, record, 0)),
  withOne('class', (project, record) => {
    const into = project.classes().find(({ id }) => id !== record.id);
    return into ? mergeClass(project, record, into.id) : [];
  }),
];
const gesture = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.nat(20)), { minLength: 1, maxLength: 4 });
const gestures = fc.array(gesture, { maxLength: 8 });

function perform({ project, history }, edits) {
  history.begin();
  for (const [edit, n] of edits) history.commit(edit(project, n));
}

describe('undo', () => {
  it('goes back through every gesture, and redo forward again', () => {
    fc.assert(
      fc.property(gestures, (all) => {
        const { project, history } = start();
        const states = [usersPart(project)];
        history.subscribe(() => states.push(usersPart(project)));
        for (const edits of all) {
          perform({ project, history }, edits);
          history.end();
        }
        expect(usersPart(project)).toEqual(states.at(-1));
        for (const state of states.slice(0, -1).reverse()) {
          history.undo();
          expect(usersPart(project)).toEqual(state);
        }
        expect(history.canUndo).toBe(false);
        for (const state of states.slice(1)) {
          history.redo();
          expect(usersPart(project)).toEqual(state);
        }
      }),
    );
  });

  it('leaves no trace of a cancelled gesture', () => {
    fc.assert(
      fc.property(gesture, (edits) => {
        const { project, history } = start();
        const before = usersPart(project);
        perform({ project, history }, edits);
        history.cancel();
        expect(usersPart(project)).toEqual(before);
        expect([history.canUndo, history.canRedo]).toEqual([false, false]);
      }),
    );
  });

  it('keeps the counts true, and no record that points at nothing', () => {
    fc.assert(
      fc.property(gestures, fc.nat(4), (all, undos) => {
        const { project, history } = start();
        for (const [edit, n] of all.flat()) history.commit(edit(project, n));
        for (let i = 0; i < undos; i++) history.undo();
        const objects = project.all('object');
        for (const id of ['ship', 'car', 'plane']) {
          expect(project.countOfClass(id)).toBe(objects.filter(({ classId }) => classId === id).length);
        }
        for (const id of ['image', 'other']) {
          expect(project.countOnImage('object', id)).toBe(objects.filter(({ imageId }) => imageId === id).length);
        }
        for (const { classId, imageId } of [...objects, ...project.all('suggestion')]) {
          expect(project.get('class', classId) && project.get('image', imageId)).toBeDefined();
        }
        for (const id of project.images().flatMap(({ finished }) => finished))
          expect(project.get('class', id)).toBeDefined();
      }),
    );
  });

  it('never takes back what a machine wrote', () => {
    const { project, history } = start();
    history.commit([updated(project.get('object', 'a'), { classId: 'car' })]);
    project.apply([added(aMachineBox('a', aBox(5, 5)))]);
    history.undo();
    expect(project.get('machine', 'a').box).toEqual(aBox(5, 5));
  });

  it('brings a deleted object back with its machine box, which is not exported meanwhile', () => {
    const { project, history } = start();
    const box = aMachineBox('a', aBox(5, 5));
    project.apply([added(box)]);
    history.commit([removed(project.get('object', 'a'))]);
    expect(project.records()).not.toContain(box);
    history.undo();
    expect(project.records()).toContain(box);
  });

  it('leaves out suggestions of a class whose making was undone', () => {
    const { project, history } = start();
    const suggestion = aSuggestion('u', aBox(9, 9), { classId: 'pool' });
    history.commit([added(aClass('pool'))]);
    project.apply([added(suggestion)]);
    history.undo();
    expect(project.records()).not.toContain(suggestion);
  });
});

it('undo brings back a machine box that an edit replaced, and keeps what was written to a record since', () => {
  const [image, box] = [anImage('image'), aMachineBox('ship')];
  const project = new Project([image, box]);
  const history = new History(project);
  history.commit([updated(image, { heldOut: true }), updated(box, { doubt: 0.99 })]);
  project.apply([updated(project.get('image', 'image'), { bytes: 12345 })]);
  history.undo();
  expect(project.get('image', 'image')).toEqual({ ...image, bytes: 12345 });
  expect(project.get('machine', 'ship')).toEqual(box);
});
