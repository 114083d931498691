import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { assignTargets } from './targets';

const WHOLE = { x: 0, y: 0, width: 128, height: 128 };
const label = (role, classIndex, cx, cy, w, h) => ({ role, classIndex, weight: 1, box: { cx, cy, w, h, angle: 0 } });

/** One crop that shows the image as it is, with two classes. */
function targetsOf(labels, finished = [{ rect: WHOLE, classes: [1, 1] }]) {
  const patch = {
    centre: { x: 64, y: 64 },
    scale: 1,
    level: 0,
    labels,
    source: { finished, hidden: [], image: WHOLE },
  };
  const targets = assignTargets([{ patch, fromImage: [1, 0, 0, 1, 0, 0] }], 2, 1);
  const at = (name, x, y) => [...targets[name].subarray(2 * (16 * (y >> 3) + (x >> 3))).subarray(0, 2)];
  return { ...targets, at };
}

test('the cells near the centre of a box are positive, and a sliver still gets one', () => {
  expect(sum(targetsOf([label('object', 1, 60, 60, 60, 20)]).positive)).toBe(9);
  const sliver = targetsOf([label('object', 1, 57, 57, 30, 1)]);
  expect([sum(sliver.positive), sliver.at('labels', 57, 57)]).toEqual([1, [0, 1]]);
});

test('the smaller box wins a cell that both want', () => {
  const { at } = targetsOf([label('object', 0, 60, 60, 12, 12), label('object', 1, 60, 60, 60, 60)]);
  expect([at('labels', 60, 60), at('labels', 68, 60)]).toEqual([
    [1, 0],
    [0, 1],
  ]);
});

test('only finished ground teaches background, class by class, and never under a difficult object', () => {
  const { at } = targetsOf(
    [label('difficult', 0, 20, 20, 16, 16)],
    [{ rect: { ...WHOLE, width: 64 }, classes: [0, 1] }],
  );
  expect([at('judged', 20, 100), at('judged', 100, 100), at('judged', 20, 20)]).toEqual([
    [0, 1],
    [0, 0],
    [0, 0],
  ]);
});

test('a rejected suggestion teaches background for its class, even on unfinished ground', () => {
  const { at, judged, labels } = targetsOf([label('rejected', 1, 60, 60, 10, 10)], []);
  expect([at('judged', 60, 60), sum(judged), sum(labels)]).toEqual([[0, 1], 1, 0]);
});
