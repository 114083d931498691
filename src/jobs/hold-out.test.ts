import { expect, test } from 'vitest';
import { Project } from '../project/project';
import { holdOutSome } from './hold-out';

const finished = (name, fields = {}) => ({ kind: 'image', id: name, name, finished: ['ship'], ...fields });
const heldOutOf = (images) =>
  holdOutSome(new Project(images.map((image, order) => ({ ...image, order })))).map(({ after }) => after.name);
const named = (letters) => [...letters].map((letter) => finished(`${letter}.jpg`));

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
