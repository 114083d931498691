import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { Project } from '../project/project';
import { holdOutForScore, holdOutShare, LEAST_OBJECTS } from './hold-out';

const finished = (name, fields = {}) => ({ kind: 'image', id: name, name, finished: ['car', 'boat'], ...fields });
const named = (letters) => [...letters].map((letter) => finished(`${letter}.jpg`));
const objectOn = (imageId, classId, fields = {}) => {
  return { kind: 'object', id: `${classId}-${imageId}`, imageId, classId, click: { x: 5, y: 5 }, ...fields };
};
const boatOn = (letter, fields = {}) => objectOn(`${letter}.jpg`, 'boat', fields);

function projectOf(images, more = [], carsEach = LEAST_OBJECTS) {
  const cars = images.flatMap(({ id }) => range(carsEach).map((i) => objectOn(id, 'car', { id: `${id}-${i}` })));
  return new Project([...images, ...cars, ...more].map((record, order) => ({ ...record, order })));
}

const idsOf = (edit) => edit.map(({ after }) => after.id);
const heldOutOf = (images, more = [], carsEach = LEAST_OBJECTS) =>
  idsOf(holdOutForScore(projectOf(images, more, carsEach)));
const TEN = named('abcdefghij');

test('a fifth is held out, once there are five and unless some is already', () => {
  expect(heldOutOf(named('abcd'))).toEqual([]);
  expect(heldOutOf(named('abcde'))).toEqual(['c.jpg']);
  expect(heldOutOf([...named('abcde'), finished('f.jpg', { heldOut: true })])).toEqual([]);
});

test('copies of one image are held out together', () => {
  const copies = [...'abcde'].flatMap((stem) => ['01', '02'].map((hash) => finished(`${stem}_jpg.rf.${hash}.jpg`)));
  expect(heldOutOf(copies)).toEqual(['c_jpg.rf.01.jpg', 'c_jpg.rf.02.jpg']);
});

test('an imported val split is held out before any other', () => {
  expect(heldOutOf([...named('abcd'), finished('e.jpg', { split: 'val' })])).toEqual(['e.jpg']);
});

test('too few objects for a score are held out only when asked for', () => {
  expect(heldOutOf(TEN, [], 5)).toEqual(['c.jpg', 'h.jpg']);
  expect(heldOutOf(TEN, [], 4)).toEqual([]);
  expect(idsOf(holdOutShare(projectOf(TEN, [], 4), 0.2))).toEqual(['c.jpg', 'h.jpg']);
});

describe.each([
  ['unasked', holdOutForScore],
  ['asked for', (project) => holdOutShare(project, 0.2)],
])('a fifth, %s,', (_, holdOut) => {
  const heldOutWith = (...boats) => idsOf(holdOut(projectOf(TEN, boats)));

  test('takes the next image instead of the last of a class', () => {
    expect(heldOutWith(boatOn('c'))).toEqual(['d.jpg', 'h.jpg']);
    expect(heldOutWith(boatOn('c'), boatOn('h'))).toEqual(['c.jpg', 'i.jpg']);
    expect(heldOutWith(boatOn('c'), boatOn('d'))).toEqual(['c.jpg', 'h.jpg']);
  });

  test('leaves a class more than its difficult objects', () => {
    expect(heldOutWith(boatOn('c'), boatOn('a', { difficult: true }))).toEqual(['d.jpg', 'h.jpg']);
  });
});

test('a share falls short only when nothing else can be spared', () => {
  const alone = [...'abd'].map((letter) => objectOn(`${letter}.jpg`, letter));
  expect(idsOf(holdOutShare(projectOf(named('abcd'), alone), 0.75))).toEqual(['c.jpg']);
});

test('objects that are held out already do not keep their class in training', () => {
  const images = [...named('abcd'), finished('e.jpg', { heldOut: true })];
  expect(idsOf(holdOutShare(projectOf(images, [boatOn('c'), boatOn('e')]), 0.4))).toEqual(['d.jpg']);
});

test('the area round the last of a class stays in training', () => {
  const areas = range(3).map((i) => {
    const rect = { x: 100 * i, y: 0, width: 100, height: 100 };
    return { kind: 'area', id: `area-${i}`, imageId: 'a.jpg', rect, finished: ['boat'] };
  });
  const project = projectOf(
    [finished('a.jpg', { finished: [] })],
    [...areas, boatOn('a', { click: { x: 150, y: 5 } })],
  );
  expect(idsOf(holdOutShare(project, 0.3))).toEqual(['area-2']);
});
