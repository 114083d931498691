import type { Point } from './point';
import type { Rect } from './rect';

/**
 * An oriented box, in pixels. Side `w` lies along (cos angle, sin angle), so a positive angle is clockwise on screen.
 * The angle is in radians and spans the full turn, which keeps the heading and the first corner.
 */
export interface Box {
  cx: number;
  cy: number;
  w: number;
  h: number;
  angle: number;
}

export const centreOf = (box: Box): Point => ({ x: box.cx, y: box.cy });

export const lengthOf = (box: Box): number => Math.max(box.w, box.h);

/** The same line's angle within [−π/2, π/2). */
export const wrapAngle = (angle: number): number => angle - Math.PI * Math.floor(angle / Math.PI + 0.5);

/** The same shape in the "le90" convention: w ≥ h, and the angle within [−π/2, π/2). The heading is lost. */
export const longSideFirst = ({ cx, cy, w, h, angle }: Box): Box =>
  w >= h ? { cx, cy, w, h, angle: wrapAngle(angle) } : { cx, cy, w: h, h: w, angle: wrapAngle(angle + Math.PI / 2) };

/** The same shape, described with the angle nearest to `angle`. */
export function facing(box: Box, angle: number): Box {
  const turn = wrapAngle(box.angle - angle);
  if (Math.abs(turn) <= Math.PI / 4) return { ...box, angle: angle + turn };
  return { ...box, w: box.h, h: box.w, angle: angle + wrapAngle(turn + Math.PI / 2) };
}

/** The image point that lies `x` along the box's side w and `y` along its side h, from the centre. */
export function fromBoxFrame(box: Box, { x, y }: Point): Point {
  const cos = Math.cos(box.angle);
  const sin = Math.sin(box.angle);
  return { x: box.cx + x * cos - y * sin, y: box.cy + x * sin + y * cos };
}

export function toBoxFrame(box: Box, { x, y }: Point): Point {
  const cos = Math.cos(box.angle);
  const sin = Math.sin(box.angle);
  return { x: (x - box.cx) * cos + (y - box.cy) * sin, y: (y - box.cy) * cos - (x - box.cx) * sin };
}

/** Clockwise on screen, from the corner that is top left at angle 0. */
export function cornersOf(box: Box): [Point, Point, Point, Point] {
  const corner = (u: number, v: number) => fromBoxFrame(box, { x: (u * box.w) / 2, y: (v * box.h) / 2 });
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function boxContains(box: Box, point: Point): boolean {
  const { x, y } = toBoxFrame(box, point);
  return Math.abs(x) <= box.w / 2 && Math.abs(y) <= box.h / 2;
}

/** The upright hull. */
export function boundsOf({ cx, cy, w, h, angle }: Box): Rect {
  const cos = Math.abs(Math.cos(angle));
  const sin = Math.abs(Math.sin(angle));
  const width = w * cos + h * sin;
  const height = w * sin + h * cos;
  return { x: cx - width / 2, y: cy - height / 2, width, height };
}

export const boxFromRect = ({ x, y, width, height }: Rect): Box => ({
  cx: x + width / 2,
  cy: y + height / 2,
  w: width,
  h: height,
  angle: 0,
});
