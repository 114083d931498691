import RBush, { type BBox } from 'rbush';
import { boundsOf, type Box, cornersOf } from './box';
import { cross, type Point } from './point';
import { signedArea } from './polygon';
import { extentOf } from './rect';

/** The part of a convex ring to the right of the line from → to, as seen on screen (Sutherland–Hodgman). */
function clip(ring: Point[], from: Point, to: Point): Point[] {
  const kept: Point[] = [];
  for (let i = 0; i < ring.length; i++) {
    const p = ring[i];
    const q = ring[(i + 1) % ring.length];
    const sideP = cross(from, to, p);
    const sideQ = cross(from, to, q);
    if (sideP >= 0) kept.push(p);
    if (sideP * sideQ < 0) {
      const t = sideP / (sideP - sideQ);
      kept.push({ x: p.x + t * (q.x - p.x), y: p.y + t * (q.y - p.y) });
    }
  }
  return kept;
}

export function sharedArea(a: Box, b: Box): number {
  const dx = b.cx - a.cx;
  const dy = b.cy - a.cy;
  if (4 * (dx * dx + dy * dy) >= 2 * (a.w * a.w + a.h * a.h + b.w * b.w + b.h * b.h) || b.w * b.h === 0) return 0;
  // Centred on `a`, so that large map coordinates cost no precision.
  const edges = cornersOf({ ...b, cx: dx, cy: dy });
  let ring: Point[] = cornersOf({ ...a, cx: 0, cy: 0 });
  for (let i = 0; i < 4; i++) ring = clip(ring, edges[i], edges[(i + 1) % 4]);
  return Math.max(0, signedArea(ring));
}

/** Exact intersection over union. */
export function iou(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared && shared / (a.w * a.h + b.w * b.h - shared);
}

/** Greedy rotated NMS: best score first, without those that overlap a better one by more than `maxIou`. */
export function suppressOverlaps<T extends { box: Box; score: number }>(found: readonly T[], maxIou: number): T[] {
  const kept = new RBush<BBox & { box: Box }>();
  return found
    .toSorted((a, b) => b.score - a.score)
    .filter(({ box }) => {
      const extent = extentOf(boundsOf(box));
      if (kept.search(extent).some((other) => iou(box, other.box) > maxIou)) return false;
      kept.insert({ ...extent, box });
      return true;
    });
}
