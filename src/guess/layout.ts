/** Cues that need no pixels: where the clicks lie, and what other boxes of the class are like. */
import type { Box } from '../geometry/box';
import { distance, type Point } from '../geometry/point';
import type { Guess, Mark } from './mark';
import { type Peers, peersOf, type Usual } from './usual';

export interface Layout {
  click: Point;
  /** The nearest other clicks of the same class, and of other classes. */
  kin: Point[];
  strangers: Point[];
  peers: Peers;
}

const bell = (squares: number) => 1 / (1 + squares / 4) ** 3;

/** Returns a function of a box in image pixels, long side first. */
export function layoutCues({ click, kin, strangers, peers }: Layout) {
  const prepare = (known: Guess[]) =>
    known.map(({ box, doubt }) => ({
      length: Math.log(box.w),
      width: Math.log(box.h),
      cos: Math.cos(2 * box.angle),
      sin: Math.sin(2 * box.angle),
      long: 1 - box.h / box.w,
      trust: (1 - doubt) ** 3,
    }));
  const [drawn, anywhere, nearby] = [peers.drawn, peers.anywhere, peers.nearby].map(prepare);
  return (box: Box) => {
    const cos = Math.cos(box.angle);
    const sin = Math.sin(box.angle);
    const length = Math.log(box.w);
    const width = Math.log(box.h);
    const alongOf = (x: number, y: number) => Math.abs(x * cos + y * sin) / box.w;
    const acrossOf = (x: number, y: number) => Math.abs(y * cos - x * sin) / box.h;
    const offAlong = alongOf(click.x - box.cx, click.y - box.cy);
    const offAcross = acrossOf(click.x - box.cx, click.y - box.cy);
    let crowding = 0,
      swallowed = 0,
      abreast = 0,
      foreign = 0;
    for (const { x, y } of kin) {
      const u = alongOf(x - box.cx, y - box.cy);
      const v = acrossOf(x - box.cx, y - box.cy);
      crowding += Math.max(0, 1 - u) * Math.max(0, 1 - v);
      if (u < 0.55 && v < 0.55) swallowed = 1;
      if (u < 0.5) abreast = Math.max(abreast, bell(((v - 1.15) / 0.25) ** 2));
    }
    for (const { x, y } of strangers)
      if (alongOf(x - box.cx, y - box.cy) < 0.5 && acrossOf(x - box.cx, y - box.cy) < 0.5) foreign = 1;
    const likeness = (known: typeof drawn, sizeSpread: number, shapeSpread: number) => {
      let [total, trust] = [0, 0];
      for (const peer of known) {
        const longer = length - peer.length;
        const wider = width - peer.width;
        total += peer.trust * bell(((longer + wider) / 2 / sizeSpread) ** 2 + ((longer - wider) / shapeSpread) ** 2);
        trust += peer.trust;
      }
      return trust && (Math.log(total / trust + 0.02) * trust) / (trust + 0.5);
    };
    let [parallel, trust] = [0, 0.3];
    const [cos2, sin2] = [cos * cos - sin * sin, 2 * cos * sin];
    for (let n = 0; n < nearby.length; n++) {
      const peer = nearby[n];
      parallel += (peer.trust / (n + 1)) * peer.long * bell((1 - cos2 * peer.cos - sin2 * peer.sin) * 40);
      trust += peer.trust / (n + 1);
    }
    const aspect = length - width;
    return {
      offAlong: Math.log1p((offAlong / 0.12) ** 4),
      offAcross: Math.log1p((offAcross / 0.12) ** 4),
      crowding: Math.min(crowding, 1),
      swallowed,
      abreast,
      foreign,
      aspect,
      aspectSquared: aspect * aspect,
      size: (length + width) / 2,
      thin: Math.max(0, Math.log(8) - width),
      sizeNearby: likeness(nearby, 0.1, 0.18),
      sizeRough: likeness(nearby, 0.3, 0.5),
      parallel: parallel / trust,
      sizeAnywhere: likeness(anywhere, 0.35, 0.35),
      shapeAnywhere: likeness(anywhere, 100, 0.25),
      sizeDrawn: likeness(drawn, 0.25, 0.25),
      shapeDrawn: likeness(drawn, 100, 0.2),
    };
  };
}

const MOST_NEIGHBOURS = 8;

export function layoutOf(imageId: string, mark: Mark, neighbours: readonly Mark[], usual: Usual): Layout {
  const others = neighbours
    .map((other) => ({ ...other, away: distance(other.click, mark.click) }))
    // A second click on one spot means the same object.
    .filter(({ away }) => away > 1.5)
    .sort((a, b) => a.away - b.away);
  const nearest = (sameClass: boolean) =>
    others
      .filter(({ classId }) => (classId === mark.classId) === sameClass)
      .slice(0, MOST_NEIGHBOURS)
      .map(({ click }) => click);
  return { click: mark.click, kin: nearest(true), strangers: nearest(false), peers: peersOf(usual, imageId, mark) };
}
