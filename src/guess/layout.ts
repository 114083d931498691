/** What lies round a mark, besides pixels: other clicks, and the boxes of its class. */
import { distance, type Point } from '../geometry/point';
import type { Mark } from './mark';
import { type Peers, peersOf, type Usual } from './usual';

export interface Layout {
  click: Point;
  /** Other clicks of its class, nearest first. Those of other classes say little: boats lie inside harbours. */
  kin: Point[];
  peers: Peers;
}

const MOST_NEIGHBOURS = 8;
/** Clicks within this many pixels mean one object. */
const SAME_SPOT = 1.5;

export function layoutOf(imageId: string, mark: Mark, neighbours: readonly Mark[], usual: Usual): Layout {
  const kin = neighbours
    .filter(({ classId }) => classId === mark.classId)
    .map(({ click }) => ({ click, away: distance(click, mark.click) }))
    .filter(({ away }) => away > SAME_SPOT)
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_NEIGHBOURS)
    .map(({ click }) => click);
  return { click: mark.click, kin, peers: peersOf(usual, imageId, mark) };
}
