/** What the boxes known so far say about the size and shape of each class. */
import { group, range, rollup } from 'd3-array';
import { boxContains, centreOf, longSideFirst } from '../geometry/box';
import { distance } from '../geometry/point';
import type { Guess, Mark } from './mark';

export interface KnownBox extends Guess {
  classId: string;
  imageId: string;
}

interface UsualOfClass {
  drawn: Guess[];
  anywhere: Guess[];
  byImage: Map<string, Guess[]>;
}

/** By class. It survives a structured clone. */
export type Usual = ReadonlyMap<string, UsualOfClass>;

/** The boxes that one guess is compared with, all of its class and long side first. */
export interface Peers {
  drawn: Guess[];
  anywhere: Guess[];
  /** On the same image, nearest first. */
  nearby: Guess[];
}

const MOST_ANYWHERE = 32;
const MOST_NEARBY = 12;

/** At most `count` items, evenly spaced. */
export const spreadOut = <T>(items: readonly T[], count: number): T[] =>
  range(Math.min(count, items.length)).map((i, _, { length }) => items[Math.floor((i * items.length) / length)]);

/** The user's own boxes have doubt 0. */
export function usualFrom(boxes: readonly KnownBox[]): Usual {
  const shapes = (known: KnownBox[]) => known.map(({ box, doubt }) => ({ box: longSideFirst(box), doubt }));
  const sized = boxes.filter(({ box }) => box.w * box.h > 0);
  return rollup(
    sized,
    (known) => ({
      drawn: shapes(
        spreadOut(
          known.filter(({ doubt }) => doubt === 0),
          MOST_ANYWHERE,
        ),
      ),
      anywhere: shapes(spreadOut(known, MOST_ANYWHERE)),
      byImage: new Map([...group(known, ({ imageId }) => imageId)].map(([id, here]) => [id, shapes(here)])),
    }),
    ({ classId }) => classId,
  );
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
