/** What the boxes known so far say about the size and shape of each class. */
import { group, range, rollup } from 'd3-array';
import { type Box, boxContains, centreOf, longSideFirst } from '../geometry/box';
import { distance } from '../geometry/point';
import type { Guess, Mark, MarkedImage } from './mark';

export interface KnownBox extends Guess {
  classId: string;
  imageId: string;
}

export interface Peer {
  /** Long side first. */
  box: Box;
  /** The logs of the mean side, and of the ratio of the sides. */
  size: number;
  aspect: number;
  /** 1 for the user's own box, and less for a doubtful guess. */
  trust: number;
}

interface UsualOfClass {
  drawn: Peer[];
  anywhere: Peer[];
  byImage?: Map<string, Peer[]>;
}

/** By class. It survives a structured clone. */
export type Usual = ReadonlyMap<string, UsualOfClass>;

/** The boxes that one guess is compared with, all of its class. */
export interface Peers {
  drawn: Peer[];
  anywhere: Peer[];
  /** On the same image, nearest first. */
  nearby: Peer[];
}

const MOST_ANYWHERE = 32;
const MOST_NEARBY = 12;

/** At most `count` items, evenly spaced. */
export const spreadOut = <T>(items: readonly T[], count: number): T[] =>
  range(Math.min(count, items.length)).map((i, _, { length }) => items[Math.floor((i * items.length) / length)]);

export const drawnOn = ({ image, drawn }: MarkedImage): KnownBox[] =>
  drawn.map(({ classId, box }) => ({ classId, box, imageId: image.id, doubt: 0 }));

/** The user's own boxes have doubt 0. */
export function usualFrom(boxes: readonly KnownBox[]): Usual {
  const sized = boxes.filter(({ box }) => box.w * box.h > 0);
  return rollup(
    sized,
    (known) => ({
      drawn: spreadOut(
        known.filter(({ doubt }) => doubt === 0),
        MOST_ANYWHERE,
      ).map(asPeer),
      anywhere: spreadOut(known, MOST_ANYWHERE).map(asPeer),
      byImage: new Map([...group(known, ({ imageId }) => imageId)].map(([id, here]) => [id, here.map(asPeer)])),
    }),
    ({ classId }) => classId,
  );
}

/** The same over the project, but with only `local` known on any image. */
export function withLocal(usual: Usual, local: readonly KnownBox[]): Usual {
  const here = usualFrom(local);
  return new Map([...usual].map(([classId, known]) => [classId, { ...known, byImage: here.get(classId)?.byImage }]));
}

function asPeer(known: Guess): Peer {
  const box = longSideFirst(known.box);
  return { box, size: Math.log(box.w * box.h) / 2, aspect: Math.log(box.w / box.h), trust: (1 - known.doubt) ** 4 };
}

export function peersOf(usual: Usual, imageId: string, { classId, click }: Mark): Peers {
  const { drawn = [], anywhere = [], byImage } = usual.get(classId) ?? {};
  const nearby = (byImage?.get(imageId) ?? [])
    // An earlier guess at this very object would only vote for itself.
    .filter(({ box }) => !boxContains({ ...box, w: box.w / 2, h: box.h / 2 }, click))
    .map((peer) => ({ peer, away: distance(centreOf(peer.box), click) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_NEARBY)
    .map(({ peer }) => peer);
  return { drawn, anywhere, nearby };
}
