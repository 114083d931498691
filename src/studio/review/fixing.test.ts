import { expect, test } from 'vitest';
import { afterDrag, afterKey } from './fixing';

const near = (box) => Object.fromEntries(Object.entries(box).map(([key, value]) => [key, expect.closeTo(value)]));

test('arrows act as they point on screen, where a box that stands on the image lies level', () => {
  const standing = { cx: 0, cy: 0, w: 10, h: 40, angle: 0 };
  const frame = { cx: 0, cy: 0, w: 200, h: 100, angle: -Math.PI / 2 };
  expect(afterKey(standing, frame, 'ArrowRight', false)).toEqual(near({ ...standing, cy: -1 }));
  expect(afterKey(standing, frame, 'ArrowRight', true)).toEqual(near({ ...standing, h: 42 }));
  expect(afterKey(standing, frame, 'z', false)).toBeUndefined();
});

test('a drag resizes from a side, moves from inside and turns from outside', () => {
  const box = { cx: 0, cy: 0, w: 40, h: 20, angle: 0 };
  expect(afterDrag(box, { x: 20, y: 0 }, { x: 30, y: 3 }, 2)).toEqual(near({ ...box, cx: 5, w: 50 }));
  expect(afterDrag(box, { x: 3, y: 0 }, { x: 5, y: 3 }, 2)).toEqual(near({ ...box, cx: 2, cy: 3 }));
  expect(afterDrag(box, { x: 40, y: 0 }, { x: 40, y: 40 }, 2)).toEqual(near({ ...box, angle: Math.PI / 4 }));
});
