/** Cues that need no pixels: how a box sits among the clicks, and how like the others of its class it is. */
import type { Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Layout } from './layout';
import type { Peer } from './usual';

/** Clicks fall within about this share of the sides from the centre. */
const CLICK_SPREAD = 0.12;

/** Like a Gaussian of a squared distance, but with heavier tails. */
function bell(squared: number): number {
  const base = 1 + squared / 4;
  return 1 / (base * base * base);
}

export type LayoutCues = ReturnType<typeof layoutCues>;

/** `box` is in image pixels, long side first. */
export function layoutCues({ click, kin, peers }: Layout, box: Box) {
  const cos = Math.cos(box.angle);
  const sin = Math.sin(box.angle);
  const [own, ...others] = [click, ...kin].map((point) => offsetIn(box, cos, sin, point));
  const size = Math.log(box.w * box.h) / 2;
  const aspect = Math.log(box.w / box.h);
  const crowding = others.reduce((total, { x, y }) => total + Math.max(0, 1 - x) * Math.max(0, 1 - y), 0);
  return {
    aspect,
    aspectSquared: aspect * aspect,
    size,
    /** How far it is under the width at which a person could make an object out. */
    thin: Math.max(0, Math.log(6 / box.h)),
    /** How far the click is off centre. */
    offAlong: Math.log1p((own.x / CLICK_SPREAD) ** 4),
    offAcross: Math.log1p((own.y / CLICK_SPREAD) ** 4),
    /** How far the box would overlap its neighbours if they were its size. */
    crowding: Math.min(crowding, 1),
    /** Likeness to other boxes of the class, closely or roughly. */
    twinNearby: likeness(peers.nearby, size, aspect, 0.1, 0.18),
    likeNearby: likeness(peers.nearby, size, aspect, 0.3, 0.5),
    likeAnywhere: likeness(peers.anywhere, size, aspect, 0.35, 0.35),
    shapeAnywhere: likeness(peers.anywhere, size, aspect, Infinity, 0.25),
    likeDrawn: likeness(peers.drawn, size, aspect, 0.25, 0.25),
    parallel: parallelism(peers.nearby, box.angle),
  };
}

/** How far a point is from the centre, along and across, as shares of the sides. */
const offsetIn = ({ cx, cy, w, h }: Box, cos: number, sin: number, { x, y }: Point): Point => ({
  x: Math.abs((x - cx) * cos + (y - cy) * sin) / w,
  y: Math.abs((y - cy) * cos - (x - cx) * sin) / h,
});

/** The log density of the peers at a size and aspect. It fades to 0 when they are few or doubtful. */
function likeness(peers: Peer[], size: number, aspect: number, sizeSpread: number, aspectSpread: number): number {
  let density = 0;
  let trust = 0;
  for (const peer of peers) {
    density += peer.trust * bell(((size - peer.size) / sizeSpread) ** 2 + ((aspect - peer.aspect) / aspectSpread) ** 2);
    trust += peer.trust;
  }
  return trust && (Math.log(density / trust + 0.02) * trust) / (trust + 0.5);
}

/** From 0 to 1: how many slender peers point the same way, the nearest counting most. */
function parallelism(peers: Peer[], angle: number): number {
  let agreeing = 0;
  let total = 0.3;
  peers.forEach(({ box, trust }, rank) => {
    agreeing += (trust / (rank + 1)) * (1 - box.h / box.w) * bell(80 * Math.sin(angle - box.angle) ** 2);
    total += trust / (rank + 1);
  });
  return agreeing / total;
}
