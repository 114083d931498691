import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { assignTargets } from './targets';

const WHOLE = { x: 0, y: 0, width: 96, height: 96 };
const label = (role, classIndex, cx, cy, w, h) => ({ role, classIndex, weight: 1, box: { cx, cy, w, h, angle: 0 } });

/** One crop that shows the image as it is, with two classes. */
function targetsOf(labels, finished = [{ rect: WHOLE, classes: [1, 1] }], teacher?) {
  const patch = {
    centre: { x: 48, y: 48 },
    scale: 1,
    level: 0,
    labels,
    source: { finished, hidden: [], image: WHOLE },
  };
  const targets = assignTargets([{ crop: { patch, fromImage: [1, 0, 0, 1, 0, 0] }, teacher }], 2, 1);
  const at = (name, x, y) => [...targets[name].subarray(2 * (12 * (y >> 3) + (x >> 3))).subarray(0, 2)];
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
  expect([at('judged', 20, 90), at('judged', 90, 90), at('judged', 20, 20)]).toEqual([
    [0, 1],
    [0, 0],
    [0, 0],
  ]);
});

test('a rejected suggestion teaches background for its class, even on unfinished ground', () => {
  const { at, judged, labels } = targetsOf([label('rejected', 1, 60, 60, 10, 10)], []);
  expect([at('judged', 60, 60), sum(judged), sum(labels)]).toEqual([[0, 1], 1, 0]);
});

test("unfinished ground takes the teacher's probabilities, and what the user said overrules them", () => {
  const teacher = { weight: 0.5, alignment: { rowAt: () => Float32Array.of(...Array(10).fill(0), 0, Math.log(3)) } };
  const finished = [{ rect: { ...WHOLE, height: 16 }, classes: [1, 0] }];
  const { at } = targetsOf([label('rejected', 1, 60, 60, 10, 10)], finished, teacher);
  const taught = (x, y) => [...at('labels', x, y), ...at('judged', x, y), ...at('advised', x, y)];
  expect(taught(20, 90)).toEqual([0.5, 0.75, 0, 0, 0.5, 0.5]);
  expect(taught(60, 60)).toEqual([0.5, 0, 0, 1, 0.5, 0]);
  expect(taught(20, 4)).toEqual([0, 0.75, 1, 0, 0, 0.5]);
});
