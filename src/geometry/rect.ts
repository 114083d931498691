import type { Point } from './point';

export interface Size {
  width: number;
  height: number;
}

/** An upright rectangle, from its top-left corner. */
export interface Rect extends Point, Size {}

export const wholeRect = ({ width, height }: Size): Rect => ({ x: 0, y: 0, width, height });

export const squareAround = ({ x, y }: Point, side: number): Rect => ({
  x: x - side / 2,
  y: y - side / 2,
  width: side,
  height: side,
});

export const rectContains = (rect: Rect, { x, y }: Point): boolean =>
  x >= rect.x && y >= rect.y && x <= rect.x + rect.width && y <= rect.y + rect.height;

/** The shared part of two rectangles, if it has any area. */
export function intersectRects(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function rectAround(points: Iterable<Point>): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** A rectangle as rbush wants it. */
export const extentOf = ({ x, y, width, height }: Rect) => ({ minX: x, minY: y, maxX: x + width, maxY: y + height });
