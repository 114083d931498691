import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { scoreDetections } from './metrics';

const boxAt = (cx, w = 40) => ({ cx, cy: 0, w, h: 10, angle: 0 });
const truth = (className, cx, rest = {}) => ({ imageId: 'a', className, box: boxAt(cx), difficult: false, ...rest });
const found = (className, cx, score, w = 40) => ({ imageId: 'a', className, box: boxAt(cx, w), score });
const filler = range(10).map((i) => truth('filler', 1000 + 100 * i));
const scoresOf = (truths, detections) => scoreDetections([...truths, ...filler], detections, () => 0.5);

test('three objects and the outcomes right, wrong, right give an AP of 5/9', () => {
  const scores = scoresOf(
    [0, 100, 200].map((x) => truth('ship', x)),
    [found('ship', 0, 0.9), found('ship', 500, 0.8), found('ship', 100, 0.4)],
  );
  expect(scores.classes[0]).toMatchObject({ className: 'ship', objects: 3, found: 2, ap: expect.closeTo(5 / 9) });
  expect(scores.falseAlarms).toEqual([found('ship', 500, 0.8)]);
  expect(scores.misses.filter(({ className }) => className === 'ship').map(({ box }) => box.cx)).toEqual([200, 100]);
});

test('a difficult object absorbs detections, and a second detection of an ordinary one is wrong', () => {
  const truths = [truth('ship', 0, { difficult: true }), truth('ship', 100), truth('ship', 200)];
  const detections = [0, 1, 100, 101, 200].map((x, rank) => found('ship', x, 1 - rank / 10));
  expect(scoresOf(truths, detections).classes[0].ap).toBeCloseTo(1 / 2 + (1 / 2) * (2 / 3));
});

test('against clicks, any box that holds the click is right, and the score says so', () => {
  const scores = scoresOf([truth('ship', 0, { click: { x: 3, y: 1 } })], [found('ship', 0, 0.9, 400)]);
  expect([scores.against, scores.classes[0].ap]).toEqual(['clicks', 1]);
});

test('small classes stay out of the mean, and too few objects give no score', () => {
  const many = range(20).map((i) => 5000 + 100 * i);
  expect(
    scoresOf(
      many.map((x) => truth('car', x)),
      many.map((x) => found('car', x, 1)),
    ).mAP50,
  ).toBeCloseTo(1);
  expect(scoreDetections([truth('ship', 0)], [], () => 0)).toBeUndefined();
});
