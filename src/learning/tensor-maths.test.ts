import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { angleOf, crossEntropy, probIouLoss, smoothL1, unpackBoxes, wrap } from './tensor-maths';
import { boxes, closeTo, degrees, expectGradient, number } from './testing/tensors';

test('smooth L1 is a parabola near 0 and a line beyond', () => {
  expect(smoothL1(tf.tensor([0.05, -0.3]), 0.1).arraySync()).toEqual(closeTo([0.0125, 0.25]));
});

test('cross-entropy stays finite where the sigmoid saturates', () => {
  const values = crossEntropy(tf.tensor([0, 200, -200]), tf.tensor([1, 0, 0]));
  expect(values.arraySync()).toEqual(closeTo([Math.LN2, 200, 0]));
});

test('+89° and −89° are 2° apart', () => {
  expect(number(wrap(tf.scalar(degrees(178))))).toBeCloseTo(degrees(-2), 5);
});

test('the gradient of an angle equals finite differences, and is 0 at the origin', () => {
  const angle = (point) => angleOf(...tf.unstack(point));
  for (const point of [
    [0.6, -0.8],
    [-1.5, 0.2],
  ])
    expectGradient(angle, point, 3);
  expect(
    tf
      .grad(angle)(tf.zeros([2]))
      .arraySync()
      .map(Math.abs),
  ).toEqual([0, 0]);
});

// Values of Ultralytics' ProbIoU.
test.each([
  ['turned 15°', [0, 0, 40, 10, degrees(15)], 0.683],
  ['turned 90°', [0, 0, 40, 10, degrees(90)], 0.272],
  ['moved sideways', [0, 10 / 3, 40, 10, 0], 0.608],
  ['twice as large', [0, 0, 80, 20, 0], 0.553],
])('ProbIoU of a 40 × 10 box and one %s', (_, other, expected) => {
  const [a, b] = [boxes([other]), boxes([[0, 0, 40, 10, 0]])];
  expect([probIouLoss(a, b), probIouLoss(b, a)].map((loss) => 1 - number(loss))).toEqual(
    closeTo([expected, expected], 2),
  );
});

test('the gradient of ProbIoU equals finite differences', () => {
  expectGradient((box) => probIouLoss(unpackBoxes(box), boxes([0, 0, 4, 1, 0.5])), [0.3, -0.2, 3, 1.5, 0.8]);
});
