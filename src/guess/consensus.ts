/** Turns scored candidates into one box and its doubt. */
import { greatest, sum } from 'd3-array';
import { type Box, wrapAngle } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { clamp } from '../geometry/point';
import type { Guess } from './mark';
import type { Candidate } from './search';

const VOTERS = 80;
const NOMINEES = 16;

interface Vote {
  box: Box;
  weight: number;
}

/** Reads scores as log odds, and returns the box that can be expected to overlap the true one most. */
export function consensusOf(candidates: readonly Candidate[]): Guess {
  const ranked = candidates.toSorted((a, b) => b.score - a.score).slice(0, VOTERS);
  const votes = ranked.map(({ box, score }) => ({ box, weight: Math.exp(score - ranked[0].score) }));
  const total = sum(votes, ({ weight }) => weight);
  const expectedIou = (box: Box) => sum(votes, (vote) => vote.weight * iou(box, vote.box)) / total;
  const nominees = votes
    .filter((_, i) => i % 3 === 0)
    .slice(0, NOMINEES)
    .map(({ box }) => box);
  const box = blend(greatest(nominees, expectedIou) ?? nominees[0], votes);
  return { box, doubt: clamp(1 - expectedIou(box), 0.01, 1) };
}

/** The mean of the votes, each counting less the less it is like `chosen`. */
function blend(chosen: Box, votes: Vote[]): Box {
  const alike = votes.map(({ box, weight }) => ({
    box: facing(box, chosen.angle),
    weight: weight * iou(box, chosen) ** 3,
  }));
  const total = sum(alike, ({ weight }) => weight);
  const mean = (key: keyof Box) => sum(alike, ({ box, weight }) => weight * box[key]) / total;
  return { cx: mean('cx'), cy: mean('cy'), w: mean('w'), h: mean('h'), angle: mean('angle') };
}

/** The same shape, described with the angle nearest to `angle`. */
function facing(box: Box, angle: number): Box {
  const turn = wrapAngle(box.angle - angle);
  if (Math.abs(turn) <= Math.PI / 4) return { ...box, angle: angle + turn };
  return { ...box, w: box.h, h: box.w, angle: angle + wrapAngle(turn + Math.PI / 2) };
}
