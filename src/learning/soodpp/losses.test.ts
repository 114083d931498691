/** Expected values are the formulas worked by hand on two or three cells, and a Sinkhorn written as plain loops. */
import * as tf from '@tensorflow/tfjs';
import { range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { boxes, closeTo, degrees, logit, number, slopesOf } from '../testing/tensors';
import { gawLoss, gawWeights } from './gaw';
import { ngcLoss, transportCost } from './ngc';
import { agreementLoss, focalLoss, supervisedLosses } from './supervised-loss';

const { log, exp } = Math;

const cells = (box, classes, centerness) => ({
  boxes: boxes(box),
  code: tf.zeros([box.length, 8]),
  classes: tf.tensor(classes.map((row) => row.map(logit))),
  centerness: tf.tensor(centerness.map(logit)),
  iou: tf.tensor(centerness.map(logit)),
});

describe('the supervised loss', () => {
  test('focal loss weighs a positive by 0.25 and a negative by 0.75', () => {
    const values = focalLoss(tf.tensor([0.8, 0.8].map(logit)), tf.tensor([1, 0]));
    expect(values.arraySync()).toEqual(closeTo([-0.25 * 0.04 * log(0.8), -0.75 * 0.64 * log(0.2)]));
  });

  test("agreement is least at the mean of the teacher's probabilities, and leaves other cells out", () => {
    const targets = { labels: tf.tensor([[0.5], [0.9], [1]]), advised: tf.tensor([[1], [1], [0]]) };
    const lossAt = (p) => number(agreementLoss({ classes: tf.fill([3, 1], logit(p)) }, targets));
    expect([0.6, 0.7, 0.8].map(lossAt)).toEqual(closeTo([0.1 / 4, 0.08 / 4, 0.1 / 4]));
  });

  test('on a positive cell, a background cell and one on unfinished ground', () => {
    const predicted = cells(
      range(3).map(() => [0, 0, 8, 2, 0]),
      [[0.6], [0.3], [0.99]],
      [0.7, 0.2, 0.99],
    );
    const targets = {
      labels: [[1], [0], [0]],
      judged: [[1], [1], [0]],
      codes: range(3).map(() => [0, 0, 0.45, 0, 0, 0, 0, 0]),
      boxes: range(3).map(() => [0, 0, 4, 1, 0]),
      centerness: [0.5, 0, 0],
      positive: [1, 0, 0],
      inside: [1, 0, 0],
      empty: [0, 1, 0],
    };
    const tensors = Object.fromEntries(Object.entries(targets).map(([name, values]) => [name, tf.tensor(values)]));
    // A concentric box of twice the size has a ProbIoU of 1 − √0.2.
    const probIou = 1 - Math.sqrt(0.2);
    expect(supervisedLosses(predicted, tensors).map(number)).toEqual(
      closeTo(
        [
          4 * (-0.25 * 0.16 * log(0.6) - 0.75 * 0.09 * log(0.7)),
          1 - probIou + 0.5 * (0.45 - 0.05),
          -0.5 * log(0.7) - 0.5 * log(0.3),
          (-probIou * log(0.7) - (1 - probIou) * log(0.3) - log(0.8)) / 2,
        ],
        3,
      ),
    );
  });
});

describe('GAW', () => {
  const weight = (student, teacher, settings = {}) =>
    number(gawWeights(boxes([student]), boxes([teacher]), { gaw: true, aspect: true, psi: 50, ...settings }));

  test('a gap of 5° at an aspect of 3 weighs 5.17', () => {
    expect(weight([0, 0, 3, 1, degrees(5)], [0, 0, 3, 1, 0])).toBeCloseTo(5.17, 2);
  });

  test('+89° against −89° is a gap of 2°, and the weight is bounded', () => {
    expect(weight([0, 0, 5, 1, degrees(89)], [0, 0, 5, 1, degrees(-89)])).toBeCloseTo(3.78, 2);
    expect(weight([0, 0, 50, 1e-3, 1], [0, 0, 5, 1, 0])).toBe(10);
  });

  test("without the aspect it is the conference paper's weight, which stops at 2", () => {
    expect(weight([0, 0, 3, 1, degrees(1.8)], [0, 0, 3, 1, 0], { aspect: false })).toBeCloseTo(1.5, 4);
    expect(weight([0, 0, 3, 1, 1], [0, 0, 3, 1, 0], { aspect: false })).toBe(2);
  });

  test('the loss of a cell has a class, a box and a centerness term', () => {
    const divergence = (t, s) => t * log(t / s) + (1 - t) * log((1 - t) / (1 - s));
    const student = cells(
      [
        [0.5, 0, 4, 2, 0],
        [9, 9, 9, 9, 1],
      ],
      [
        [0.5, 0.1],
        [0.9, 0.9],
      ],
      [0.4, 0.9],
    );
    // The teacher's 2 × 4 box at 90° is the student's 4 × 2 one, half a stride to the left.
    const teacher = cells(
      [
        [0, 0, 2, 4, Math.PI / 2],
        [0, 0, 1, 1, 0],
      ],
      [
        [0.8, 0.1],
        [0.1, 0.1],
      ],
      [0.6, 0.1],
    );
    const expected = 3 * (divergence(0.8, 0.5) / 2 + 0.7 * ((0.6 * 2 * 0.125) / 5 + divergence(0.6, 0.4)));
    const [weights, objectness, sampled] = [
      [3, 1],
      [0.7, 1],
      [1, 0],
    ].map((values) => tf.tensor(values));
    expect(number(gawLoss(student, teacher, weights, objectness, sampled, { sides: true }))).toBeCloseTo(expected, 4);
  });

  test("the teacher's sides count only when asked for, and its centre always", () => {
    const one = tf.ones([1]);
    const lossFor = (box, sides) =>
      number(gawLoss(cells([box], [[0.5]], [0.5]), cells([[0, 0, 4, 2, 0]], [[0.5]], [0.5]), one, one, one, { sides }));
    // Either change moves two of the five distances by half a stride.
    const moved = (0.5 * 2 * 0.125) / 5;
    const [longer, shifted] = [
      [0, 0, 5, 2, 0],
      [0.5, 0, 4, 2, 0],
    ];
    expect([lossFor(longer, true), lossFor(longer, false), lossFor(shifted, false)]).toEqual(
      closeTo([moved, 0, moved]),
    );
  });
});

describe('NGC', () => {
  const TEACHER = [0.9, 0.2, 0.4];
  const STUDENT = [0.3, 0.7, 0.4];
  const SETTINGS = { epsilon: 0.5, noise: 0, debias: false };

  /** Three cells in a row, and a fourth that is padding. */
  const sets = (studentScores, noise = tf.zeros([2, 4])) => ({
    teacherScores: tf.tensor([...TEACHER, 0.5]),
    studentScores: studentScores.pad([[0, 1]]),
    positions: tf.tensor([
      [0, 0],
      [3, 4],
      [6, 8],
      [99, 99],
    ]),
    sampled: tf.tensor([1, 1, 1, 0]),
    noise,
  });
  const COST = range(3).map((i) => range(3).map((j) => Math.abs(i - j) / 2 + Math.abs(TEACHER[i] - STUDENT[j]) / 0.6));
  const shares = (masses) => masses.map((mass) => mass / sum(masses));

  function solve(a, b) {
    const kernel = COST.map((row) => row.map((cost) => exp(-cost / SETTINGS.epsilon)));
    let [u, v] = [[1, 1, 1], []];
    for (let round = 0; round < 500; round++) {
      v = b.map((mass, j) => mass / sum(u, (scale, i) => scale * kernel[i][j]));
      u = a.map((mass, i) => mass / sum(v, (scale, j) => scale * kernel[i][j]));
    }
    const dual = SETTINGS.epsilon * (sum(a, (mass, i) => mass * log(u[i])) + sum(b, (mass, j) => mass * log(v[j])));
    return { plan: kernel.flatMap((row, i) => row.map((entry, j) => u[i] * entry * v[j])), dual };
  }
  const unpadded = (matrix) => [...matrix.slice([0, 0], [3, 3]).dataSync()];

  test('the cost is distance plus difference in score, each over its largest', () => {
    expect(unpadded(transportCost(sets(tf.tensor(STUDENT))))).toEqual(closeTo(COST.flat()));
  });

  test('both plans and their cost equal the plain solution, even when noise would make a mass negative', () => {
    const noise = tf.tensor([
      [1, -1, 0, 0],
      [-9, 0, 2, 0],
    ]);
    const { plans, value } = ngcLoss(sets(tf.tensor(STUDENT), noise), { ...SETTINGS, noise: 0.3 });
    const clean = solve(shares(TEACHER.map(exp)), shares(STUDENT.map(exp))).plan;
    const noisy = solve(
      shares([exp(0.9) + 0.3, exp(0.2) - 0.3, exp(0.4)]),
      shares([1e-3, exp(0.7), exp(0.4) + 0.6]),
    ).plan;
    expect(tf.unstack(plans).map(unpadded)).toEqual([closeTo(clean), closeTo(noisy)]);
    expect(number(value)).toBeCloseTo(
      sum(COST.flat(), (cost, i) => cost * (clean[i] + noisy[i])),
      4,
    );
  });

  test('its gradient equals finite differences of the dual value, with the cost held still', () => {
    const gradient = tf.grad((scores) => ngcLoss(sets(scores), SETTINGS).surrogate)(tf.tensor(STUDENT));
    const dual = (scores) => solve(shares(TEACHER.map(exp)), shares(scores.map(exp))).dual;
    expect(gradient.arraySync()).toEqual(closeTo(slopesOf(dual, STUDENT, 1e-4)));
  });

  test('debiased, it has no gradient when student and teacher agree', () => {
    const pull = (debias) =>
      number(
        tf
          .grad((scores) => ngcLoss(sets(scores), { ...SETTINGS, debias }).surrogate)(tf.tensor(TEACHER))
          .abs()
          .max(),
      );
    expect(pull(true)).toBeLessThan(1e-6);
    expect(pull(false)).toBeGreaterThan(1e-2);
  });

  test('with no cells at all, loss and gradient are 0', () => {
    const none = (scores) =>
      ngcLoss({ ...sets(scores), sampled: tf.zeros([4]) }, { ...SETTINGS, noise: 0.3 }).surrogate;
    const { value, grad } = tf.valueAndGrad(none)(tf.tensor(STUDENT));
    expect([number(value), ...grad.dataSync()].map(Math.abs)).toEqual([0, 0, 0, 0]);
  });
});
