/**
 * Neighbouring cells that see one object, in both looks, vote on its box (Gidaris and Komodakis, 2015). One cell alone
 * may be a pixel off, which for a thin ship is a miss. It is done before NMS, so that the ONNX graph can do it too.
 */
import { cross, range } from 'd3-array';
import { type Box, toBoxFrame } from '../../geometry/box';
import { CODE_NUMBERS, decodeBox } from '../box-code';
import { bestLogit, logitOf, qualityOf, sigmoid } from './cells';
import type { Look } from './looks';
import { CELL_UNITS, CLASSES, LEAST_PROBABILITY, STRIDE } from './network';

/** In cells, across and down: the cell at an object's place, and the eight round it. */
export const VOTERS = cross([-1, 0, 1], [-1, 0, 1]);

/** A vote fades to 1/e when its box's centre is this share of the length, or of the width, from the cell's own. */
export const VOTE_REACH = { along: 0.3, across: 0.5 };

/** A probability of 1 has no logit. */
export const MOST_PROBABILITY = 0.999;

const rowOf = ({ rows, columns }: Look, cell: number) => {
  const width = rows.length / columns ** 2;
  return rows.subarray(cell * width, (cell + 1) * width);
};

/** The cells that may hold an object. */
export function candidatesIn(look: Look): number[] {
  const least = logitOf(LEAST_PROBABILITY);
  return range(look.columns ** 2).filter((cell) => bestLogit(rowOf(look, cell)) >= least);
}

/**
 * The near look's rows, after the vote. A vote counts by its score squared. A class's new score is the mean of the
 * cell's own and the best of the far look's, which is lower where that one puts the box elsewhere.
 */
export function voted(near: Look, far: Look): Float32Array {
  const result = { ...near, rows: near.rows.slice() };
  const [nearVoters, farVoters] = [near, far].map((look) => votersOf(look, near.columns));
  for (const cell of candidatesIn(near)) {
    const row = rowOf(result, cell);
    const [x, y] = [(cell % near.columns) + 0.5, Math.floor(cell / near.columns) + 0.5];
    const nearnessOf = nearnessTo(decodeBox(row, CELL_UNITS), x, y);
    const code = new Array<number>(CODE_NUMBERS).fill(0);
    const second = new Array<number>(row.length - CLASSES).fill(0);
    let total = 0;
    for (const voters of [nearVoters, farVoters]) {
      for (const voter of voters(x, y)) {
        const nearness = nearnessOf(voter);
        const weight = voter.best ** 2 * nearness;
        total += weight;
        for (let i = 0; i < CODE_NUMBERS; i++) code[i] += weight * voter.code[i];
        if (voters === nearVoters) continue;
        for (let k = 0; k < second.length; k++) second[k] = Math.max(second[k], voter.scores[k] * Math.sqrt(nearness));
      }
    }
    if (total) row.set(code.map((sum, i) => sum / total - ([x, y][i] ?? 0)));
    const quality = qualityOf(row);
    second.forEach((score, k) => {
      row[CLASSES + k] = logitOf(Math.min(MOST_PROBABILITY, (sigmoid(row[CLASSES + k]) + score / quality) / 2));
    });
  }
  return result.rows;
}

/** What a cell says. Its box is coded in the near look's cells, from the tile's corner. */
interface Voter {
  code: number[];
  scores: number[];
  best: number;
}

/** The cells of a look round a place, given in the near look's cells. Each is worked out once, and votes many times. */
function votersOf(look: Look, nearColumns: number): (x: number, y: number) => Voter[] {
  const { columns } = look;
  const zoom = columns / nearColumns;
  const known = new Array<Voter | undefined>(columns ** 2);
  const voterAt = (x: number, y: number): Voter => {
    const row = rowOf(look, y * columns + x);
    const quality = qualityOf(row);
    const [code, scores] = [[], []] as number[][];
    for (let i = 0; i < CODE_NUMBERS; i++) code.push(row[i]);
    for (let at = CLASSES; at < row.length; at++) scores.push(sigmoid(row[at]) * quality);
    [x, y].forEach((index, axis) => {
      code[axis] = (code[axis] + index + 0.5) / zoom;
      code[2 + axis] -= Math.log(zoom);
    });
    return { code, scores, best: Math.max(...scores) };
  };
  return (placeX, placeY) => {
    const voters: Voter[] = [];
    for (const shift of VOTERS) {
      const [x, y] = [Math.floor(placeX * zoom) + shift[0], Math.floor(placeY * zoom) + shift[1]];
      if (x >= 0 && y >= 0 && x < columns && y < columns) voters.push((known[y * columns + x] ??= voterAt(x, y)));
    }
    return voters;
  };
}

/** From 0 to 1: how near a voter puts the centre of the box `own`, which the near look's cell at (x, y) gave. */
const nearnessTo =
  (own: Box, x: number, y: number) =>
  ({ code }: Voter): number => {
    const offset = toBoxFrame(own, { x: (code[0] - x) * STRIDE, y: (code[1] - y) * STRIDE });
    return Math.exp(-((offset.x / (VOTE_REACH.along * own.w)) ** 2) - (offset.y / (VOTE_REACH.across * own.h)) ** 2);
  };
