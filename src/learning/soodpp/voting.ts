/**
 * Neighbouring cells that see one object, in both looks, vote on its box (Gidaris and Komodakis, 2015). One cell alone
 * may be a pixel off, which for a thin ship is a miss. It is done before NMS, so that the ONNX graph can do it too.
 */
import { cross, max, range, sum } from 'd3-array';
import { toBoxFrame } from '../../geometry/box';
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
  for (const cell of candidatesIn(near)) {
    const [own, row] = [near, result].map((look) => rowOf(look, cell));
    const [ofNear, ofFar] = [near, far].map((look) => votesOn(cell, near, look));
    const votes = [...ofNear, ...ofFar];
    const total = sum(votes, ({ weight }) => weight);
    for (let i = 0; total && i < CODE_NUMBERS; i++) row[i] = sum(votes, ({ code, weight }) => weight * code[i]) / total;
    for (let at = CLASSES; at < row.length; at++) {
      const second = max(ofFar, (vote) => sigmoid(vote.row[at]) * vote.quality * Math.sqrt(vote.nearness)) ?? 0;
      row[at] = logitOf(Math.min(MOST_PROBABILITY, (sigmoid(own[at]) + second / qualityOf(own)) / 2));
    }
  }
  return result.rows;
}

/** What one look says of the object in a cell of the near one. Each box is coded as that cell would code it. */
function votesOn(cell: number, near: Look, look: Look) {
  const own = decodeBox(rowOf(near, cell).subarray(0, CODE_NUMBERS), CELL_UNITS);
  const place = [cell % near.columns, Math.floor(cell / near.columns)].map((index) => index + 0.5);
  const zoom = look.columns / near.columns;
  return VOTERS.flatMap((shift) => {
    const voter = place.map((centre, axis) => Math.floor(centre * zoom) + shift[axis]);
    if (voter.some((index) => index < 0 || index >= look.columns)) return [];
    const row = rowOf(look, voter[1] * look.columns + voter[0]);
    const code = row.slice(0, CODE_NUMBERS);
    for (const axis of [0, 1]) {
      code[axis] = (code[axis] + voter[axis] + 0.5) / zoom - place[axis];
      code[2 + axis] -= Math.log(zoom);
    }
    const { x, y } = toBoxFrame(own, { x: code[0] * STRIDE, y: code[1] * STRIDE });
    const nearness = Math.exp(-((x / (VOTE_REACH.along * own.w)) ** 2) - (y / (VOTE_REACH.across * own.h)) ** 2);
    const quality = qualityOf(row);
    return { row, code, quality, nearness, weight: (sigmoid(bestLogit(row)) * quality) ** 2 * nearness };
  });
}
