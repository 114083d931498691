/** Turns scored candidates into one box and its doubt. */
import { greatest, sum } from 'd3-array';
import { type Box, facing } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { clamp } from '../geometry/point';
import type { Guess } from './mark';
import type { Candidate } from './search';
import { spreadOut } from './usual';

const VOTERS = 40;
const NOMINEES = 10;
/** Doubt hears more candidates, and the weaker ones more loudly: a rival that lost narrowly is a warning. */
const DOUBTERS = 200;
const DOUBTERS_TEMPERATURE = 2;

/** The weights of a set of votes add up to 1. */
interface Vote {
  box: Box;
  weight: number;
}

/** The box that can be expected to overlap the true one most, if scores are log odds. */
export function consensusOf(candidates: readonly Candidate[]): Guess {
  const ranked = candidates.toSorted((a, b) => b.score - a.score);
  const votes = votesOf(ranked.slice(0, VOTERS), 1);
  const nominee = greatest(spreadOut(votes, NOMINEES), ({ box }) => expectedIou(box, votes)) ?? votes[0];
  const box = blend(nominee.box, votes);
  const agreement = expectedIou(box, votesOf(ranked.slice(0, DOUBTERS), DOUBTERS_TEMPERATURE));
  return { box, doubt: doubtOf(agreement, ranked[0].score) };
}

/**
 * A least-squares line through the IoUs that were really reached; bench/guess.ts shows how well it holds. A low best
 * score means that nothing there looks like an object, as on bare ground.
 */
function doubtOf(agreement: number, score: number): number {
  return clamp(1 - (agreement + 0.07 * Math.min(score, 5) - 0.34), 0.02, 1);
}

function votesOf(ranked: Candidate[], temperature: number): Vote[] {
  const odds = ranked.map(({ score }) => Math.exp((score - ranked[0].score) / temperature));
  const total = sum(odds);
  return ranked.map(({ box }, i) => ({ box, weight: odds[i] / total }));
}

const expectedIou = (box: Box, votes: Vote[]): number => sum(votes, (vote) => vote.weight * iou(box, vote.box));

/** The mean of the votes, each counting less the less it is like `chosen`. */
function blend(chosen: Box, votes: Vote[]): Box {
  const alike = votes.map(({ box, weight }) => ({
    box: facing(box, chosen.angle),
    weight: weight * iou(box, chosen) ** 2,
  }));
  const total = sum(alike, ({ weight }) => weight);
  const mean = (key: keyof Box) => sum(alike, ({ box, weight }) => weight * box[key]) / total;
  return { cx: mean('cx'), cy: mean('cy'), w: mean('w'), h: mean('h'), angle: mean('angle') };
}
