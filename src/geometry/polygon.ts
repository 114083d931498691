import { least } from 'd3-array';
import { type Box, cornersOf, fromBoxFrame, toBoxFrame } from './box';
import { cross, distance, type Point } from './point';
import { rectAround } from './rect';

/** Positive when the ring runs clockwise on screen. */
export function signedArea(ring: readonly Point[]): number {
  let twice = 0;
  for (let i = 2; i < ring.length; i++) twice += cross(ring[0], ring[i - 1], ring[i]);
  return twice / 2;
}

/** Andrew's monotone chain. The hull runs clockwise on screen. */
export function convexHull(points: readonly Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const half = (run: Point[]) => {
    const chain: Point[] = [];
    for (const point of run) {
      while (chain.length > 1 && cross(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return sorted.length < 3 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
}

/** The tightest box of a given angle round some points. */
export function boxAround(points: readonly Point[], angle: number): Box {
  const frame = { cx: points[0].x, cy: points[0].y, w: 0, h: 0, angle };
  const { x, y, width, height } = rectAround(points.map((point) => toBoxFrame(frame, point)));
  const centre = fromBoxFrame(frame, { x: x + width / 2, y: y + height / 2 });
  return { cx: centre.x, cy: centre.y, w: width, h: height, angle };
}

/**
 * The box of least area round one or more points; one of its sides lies along an edge of their hull.
 * Of its four headings, the one whose first corner is nearest the first point is returned.
 */
export function smallestBox(points: readonly Point[]): Box {
  const hull = convexHull(points);
  const fits = hull.map((from, i) => {
    const to = hull[(i + 1) % hull.length];
    return boxAround(hull, Math.atan2(to.y - from.y, to.x - from.x));
  });
  const best = least(fits, (box) => box.w * box.h) ?? fits[0];
  const headings = [0, 1, 2, 3].map((quarter) => {
    const angle = best.angle + (quarter * Math.PI) / 2;
    const [w, h] = quarter % 2 ? [best.h, best.w] : [best.w, best.h];
    return { ...best, w, h, angle: angle > Math.PI ? angle - 2 * Math.PI : angle };
  });
  return least(headings, (box) => distance(cornersOf(box)[0], points[0])) ?? best;
}
