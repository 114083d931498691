/** Fits a linear score that chooses, among one object's candidate boxes, one that overlaps the truth well. */
import { range, sum } from 'd3-array';
import { randomLcg } from 'd3-random';

export interface Choice {
  /** A row for each candidate. */
  inputs: Float32Array;
  ious: number[];
  /** How many candidates each row stands for. */
  counts: number[];
}

const STEPS = 2500;
const DRAWS_PER_SET = 6;
const RATE = 0.03;
const DECAY = 0.002;
/** The loss is this much of −IoU as expected under the scores, plus a little cross-entropy, which keeps them honest. */
const IOU_WEIGHT = 7;
const ENTROPY_WEIGHT = 0.3;
/** The cross-entropy's target is e times as sure of a box with this much more IoU. */
const TARGET_SOFTNESS = 0.05;

/** By Adam, with every set drawn on equally. */
export function fitChoices(bySet: Choice[][], width: number): Float64Array {
  const random = randomLcg(0.5);
  const draw = () => bySet.flatMap((set) => range(DRAWS_PER_SET).map(() => set[Math.floor(random() * set.length)]));
  const spread = spreadsOf(range(20).flatMap(draw), width);
  const [weights, mean, square] = range(3).map(() => new Float64Array(width));
  for (let step = 1; step <= STEPS; step++) {
    const batch = draw();
    const gradient = new Float64Array(width);
    for (const choice of batch) addGradient(gradient, choice, weights);
    for (let k = 0; k < width; k++) {
      const slope = gradient[k] / batch.length + 2 * DECAY * weights[k] * spread[k] ** 2;
      mean[k] += 0.1 * (slope - mean[k]);
      square[k] += 0.01 * (slope ** 2 - square[k]);
      const size = Math.sqrt(square[k] / (1 - 0.99 ** step)) + 1e-8;
      weights[k] -= (RATE * (1 - step / STEPS) * mean[k]) / size / spread[k];
    }
  }
  return weights;
}

/** How much each input differs between two candidates of one object. */
function spreadsOf(choices: Choice[], width: number): number[] {
  return range(width).map((k) => {
    const squares = choices.map(({ inputs }) => (inputs[k] - inputs[inputs.length - width + k]) ** 2 / 2);
    return Math.sqrt(sum(squares) / choices.length) + 0.01;
  });
}

function softmax(logits: number[], counts: number[]): number[] {
  const top = Math.max(...logits);
  const odds = logits.map((logit, i) => counts[i] * Math.exp(logit - top));
  const total = sum(odds);
  return odds.map((value) => value / total);
}

function addGradient(gradient: Float64Array, { inputs, ious, counts }: Choice, weights: Float64Array): void {
  const width = weights.length;
  const scores = ious.map((_, i) => {
    let score = 0;
    for (let k = 0; k < width; k++) score += weights[k] * inputs[i * width + k];
    return score;
  });
  const chances = softmax(scores, counts);
  const targets = softmax(
    ious.map((iou) => iou / TARGET_SOFTNESS),
    counts,
  );
  const expected = sum(chances, (chance, i) => chance * ious[i]);
  chances.forEach((chance, i) => {
    const slope = ENTROPY_WEIGHT * (chance - targets[i]) - IOU_WEIGHT * chance * (ious[i] - expected);
    for (let k = 0; k < width; k++) gradient[k] += slope * inputs[i * width + k];
  });
}
