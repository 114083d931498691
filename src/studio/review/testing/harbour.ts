import { Project } from '../../../project/project';

export const boxAt = (cx, cy, w = 40, h = 10) => ({ cx, cy, w, h, angle: 0 });

export const object = (id, fields) => ({ kind: 'object', id, order: 0, imageId: 'quay', classId: 'ship', ...fields });

export const machine = (id, box, doubt = 0.5) => ({ kind: 'machine', id, box, source: 'guess', doubt });

export const suggestion = (id, box, fields = {}) => ({
  kind: 'suggestion',
  id,
  imageId: 'quay',
  classId: 'ship',
  box,
  score: 0.8,
  ...fields,
});

export const finding = (box, classId = 'ship', score = 0.9) => ({ classId, box, score });

export const image = (id, fields = {}) => ({
  kind: 'image',
  id,
  order: 0,
  name: id,
  width: 500,
  height: 500,
  bytes: 1,
  finished: [],
  heldOut: false,
  ...fields,
});

/** One image, `quay`, finished for ships but not for docks. */
export const harbour = (...records) =>
  new Project([
    { kind: 'class', id: 'ship', order: 1, name: 'ship', colour: '#ffffff' },
    { kind: 'class', id: 'dock', order: 2, name: 'dock', colour: '#000000' },
    image('quay', { finished: ['ship'] }),
    ...records,
  ]);
