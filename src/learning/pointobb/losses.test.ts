/** Expected values are the formulas worked by hand on bags of two or three proposals. */
import * as tf from '@tensorflow/tfjs';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { packBoxes } from '../tensor-maths';
import { boxes, closeTo, degrees, expectGradient, number } from '../testing/tensors';
import { coarseBag, mergeBest, refinedBag, validity } from './bags';
import * as loss from './losses';

const { log, PI } = Math;

test('a bag scores the class stream weighted by a softmax over its valid proposals', () => {
  const classes = tf.tensor([[[0.9], [0.5], [0.1]]]);
  const instances = tf.tensor([[[log(3)], [0], [5]]]);
  expect(number(loss.dualStream(classes, instances, tf.tensor([[1, 1, 0]])).bag)).toBeCloseTo(
    0.75 * 0.9 + 0.25 * 0.5,
    5,
  );
  expectGradient((logits) => loss.dualStream(classes, logits.reshape([1, 3, 1])).bag.sum(), [0.5, 0, -0.3]);
});

test('the coarse loss is a quarter of the cross-entropy, background included', () => {
  const value = loss.coarseLoss(
    tf.tensor([
      [0.8, 0.2],
      [0.5, 0.5],
    ]),
    tf.tensor([
      [1, 0],
      [1, 0],
    ]),
  );
  expect(number(value)).toBeCloseTo((0.25 * (-2 * log(0.8) - 2 * log(0.5))) / 2, 4);
});

test('the refined loss is focal, weighs bags by confidence, and skips those that do not count', () => {
  const value = loss.refinedLoss(
    tf.tensor([
      [0.6, 0.3],
      [0.1, 0.9],
    ]),
    tf.tensor([
      [1, 0],
      [1, 0],
    ]),
    tf.tensor([0.5, 1]),
    tf.tensor([1, 0]),
  );
  expect(number(value)).toBeCloseTo(0.25 * 0.5 * (-0.16 * log(0.6) - 0.09 * log(0.7)), 5);
});

test('negatives are summed, and divided by the number of bags', () => {
  const classes = tf.tensor([
    [[0.5], [0.5]],
    [[0.2], [0.9]],
  ]);
  const value = loss.negativeLoss(
    classes,
    tf.tensor([
      [1, 1],
      [1, 0],
    ]),
    tf.tensor([0.4, 0.8]),
    tf.ones([2]),
  );
  expect(number(value)).toBeCloseTo(((0.75 * 0.6) / 2) * (-2 * 0.25 * log(0.5) - 0.04 * log(0.8)), 5);
});

test('in the coarse stage a negative should be background', () => {
  const value = loss.backgroundLoss(
    tf.tensor([
      [
        [0.3, 0.7],
        [0.9, 0.1],
      ],
    ]),
    tf.tensor([[1, 0]]),
  );
  expect(number(value)).toBeCloseTo(-0.5 * log(0.7), 4);
});

test('SSC compares the pattern within each scale, and not the share that the scale gets', () => {
  const scores = (entry) => tf.tensor(range(70).map(entry), [1, 70, 1]);
  const first = scores((i) => Number(i % 7 === 0));
  // In the first scale of ten, the pattern is 45° off. The others are only weighted differently.
  const other = scores((i) => (i < 7 ? Number(i < 2) : i % 7 === 0 ? i : 0));
  const row = (1 - Math.SQRT1_2) ** 2 / 2;
  const both = { classes: first, instances: first };
  expect(number(loss.scaleConsistencyLoss(both, { classes: first, instances: other }))).toBeCloseTo((2 * row) / 10, 5);
  expect(number(loss.scaleConsistencyLoss(both, { classes: other, instances: first }))).toBeCloseTo(row / 10, 5);
});

test('the code (0.5, −1, 0.5) is 30°', () => {
  expect(number(loss.decodeAngle(tf.tensor([[0.5, -1, 0.5]])))).toBeCloseTo(PI / 6, 5);
  expectGradient((code) => loss.decodeAngle(code), [0.5, -0.7, 0.1]);
});

test('the angle loss asks for a turn under rotation and a mirror under a flip, up to half a turn', () => {
  const value = (...numbers) => number(loss.angleLoss(...numbers.map((n) => tf.tensor([n]))));
  expect(value(1, 1 + 2 - PI, 1, 2)).toBeCloseTo(0, 5);
  expect(value(0.4, -0.4, -1, 0)).toBeCloseTo(0, 5);
  expect(value(0.4, 0.4, -1, 0)).toBeCloseTo(0.5 * (0.8 - 0.05), 5);
});

test('the anchor asks for the proposal that is like the known box, and for its angle', () => {
  const bag = boxes([
    [
      [0, 0, 40, 10, 0],
      [0, 0, 10, 40, 0],
    ],
  ]);
  const known = boxes([[[0, 0, 40, 10, 0]]]);
  expect(number(loss.anchorLoss(tf.tensor([[0.2, 0.8]]), bag, known, tf.tensor([0.5])))).toBeCloseTo(
    -0.5 * log(0.2),
    4,
  );
  // The target is tanh(2 ln 4) · (1, −½, −½).
  expect(number(loss.angleAnchorLoss(tf.zeros([1, 3]), known, tf.tensor([1])))).toBeCloseTo(
    4 * 1.5 * (255 / 257) ** 2,
    4,
  );
});

test('merging takes the best seven, and +89° and −89° give 90°, not 0°', () => {
  const bag = boxes([
    [...range(6).map((i) => [0, 0, 40, 10, degrees(i % 2 ? 89 : -89)]), [14, 0, 10, 40, 0], [99, 99, 99, 99, 0]],
  ]);
  const merged = mergeBest(bag, tf.tensor([[1.0006, 1.0005, 1.0004, 1.0003, 1.0002, 1.0001, 1, 0.9]]));
  expect([...packBoxes(merged).dataSync()]).toEqual(closeTo([2, 0, 40, 10, -PI / 2], 2));
});

test('a coarse bag has 70 proposals, and a refined one 125, valid while inside the chip', () => {
  expect(coarseBag(tf.ones([1, 1]), (level) => level).w.shape).toEqual([1, 70]);
  const refined = refinedBag(boxes([[[32, 32, 20, 10, 0]]]));
  expect([refined.w.min(), refined.w.max(), refined.cx.max(), validity(refined).sum()].map(number)).toEqual(
    closeTo([14, 26, 34.6, 125]),
  );
  expect(
    validity(
      boxes([
        [
          [7, 32, 20, 10, 0],
          [5, 32, 20, 10, 0],
        ],
      ]),
    ).arraySync(),
  ).toEqual([[1, 0]]);
});
