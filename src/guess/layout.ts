/** What lies round a mark, besides pixels: other clicks, and the boxes of its class. */
import { distance, type Point } from '../geometry/point';
import type { Mark } from './mark';
import { type Peers, peersOf, type Usual } from './usual';

export interface Layout {
  click: Point;
  /** Other clicks, nearest first: of the mark's class, and of other classes. */
  kin: Point[];
  strangers: Point[];
  peers: Peers;
}

const MOST_NEIGHBOURS = 8;
/** Clicks within this many pixels mean one object. */
const SAME_SPOT = 1.5;

export function layoutOf(imageId: string, mark: Mark, neighbours: readonly Mark[], usual: Usual): Layout {
  const others = neighbours
    .map(({ click, classId }) => ({ click, isKin: classId === mark.classId, away: distance(click, mark.click) }))
    .filter(({ away }) => away > SAME_SPOT)
    .sort((a, b) => a.away - b.away);
  const nearest = (kin: boolean) =>
    others
      .filter(({ isKin }) => isKin === kin)
      .slice(0, MOST_NEIGHBOURS)
      .map(({ click }) => click);
  return { click: mark.click, kin: nearest(true), strangers: nearest(false), peers: peersOf(usual, imageId, mark) };
}
