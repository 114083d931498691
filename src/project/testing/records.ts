/** Records with plain ids, for tests. */
let order = 0;

export const aClass = (id, fields = {}) => ({
  kind: 'class' as const,
  id,
  order: ++order,
  name: id,
  colour: '#ffd23f',
  ...fields,
});

export const anImage = (id, fields = {}) => ({
  kind: 'image' as const,
  id,
  order: ++order,
  name: `${id}.png`,
  width: 800,
  height: 600,
  bytes: 1,
  finished: [],
  heldOut: false,
  ...fields,
});

export const anObject = (id, fields = {}) => ({
  kind: 'object' as const,
  id,
  order: ++order,
  imageId: 'image',
  classId: 'ship',
  ...fields,
});

export const aBox = (cx, cy, w = 80, h = 40, angle = 0) => ({ cx, cy, w, h, angle });

export const aMachineBox = (id, box) => ({ kind: 'machine' as const, id, box, source: 'guess' as const, doubt: 0.5 });

export const aSuggestion = (id, box, fields = {}) => ({
  kind: 'suggestion' as const,
  id,
  imageId: 'image',
  classId: 'ship',
  box,
  score: 0.75,
  ...fields,
});
