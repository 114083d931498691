import { least } from 'd3-array';
import { type Box, centreOf, fromBoxFrame, toBoxFrame } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { canTurn, type Mark } from '../canvas/marks';
import type { ToolName } from '../workspace';

export interface Handle {
  at: Point;
  /** Which sides it moves, as −1, 0 or 1 along the box's w and h. The handle that turns has none. */
  sides?: Point;
}

/** In screen pixels. */
const GRIP = 8;
const STALK = 22;
const ROOM_FOR_MIDDLE = 32;

/** In image pixels. */
export const MIN_SIDE = 1;

/** A box tool's drag may well start on the corner of the box drawn last, so it has no handles. */
export const offersHandles = (tool: ToolName): boolean => tool !== 'box' && tool !== 'upright';

export function handlesOf(mark: Mark, zoom: number): Handle[] {
  const { box } = mark;
  if (mark.look === 'click') return [];
  const stops = (side: number) => (side * zoom < ROOM_FOR_MIDDLE ? [-1, 1] : [-1, 0, 1]);
  const resizers = stops(box.w)
    .flatMap((x) => stops(box.h).map((y) => ({ x, y })))
    .filter(({ x, y }) => x || y)
    .map((sides) => ({ sides, at: fromBoxFrame(box, { x: (sides.x * box.w) / 2, y: (sides.y * box.h) / 2 }) }));
  return canTurn(mark) ? [...resizers, { at: fromBoxFrame(box, { x: box.w / 2 + STALK / zoom, y: 0 }) }] : resizers;
}

/** The middle of a small box is left for moving it. */
export function handleAt(mark: Mark, point: Point, zoom: number): Handle | undefined {
  const reach = Math.min(GRIP / zoom, distance(point, centreOf(mark.box)));
  const nearest = least(handlesOf(mark, zoom), ({ at }) => distance(at, point));
  return nearest && distance(nearest.at, point) < reach ? nearest : undefined;
}

/** Drags some sides of a box from one point to another. The opposite sides stay where they are. */
export function resized(box: Box, sides: Point, from: Point, to: Point): Box {
  const [start, end] = [toBoxFrame(box, from), toBoxFrame(box, to)];
  const w = Math.max(MIN_SIDE, box.w + sides.x * (end.x - start.x));
  const h = Math.max(MIN_SIDE, box.h + sides.y * (end.y - start.y));
  const { x, y } = fromBoxFrame(box, { x: (sides.x * (w - box.w)) / 2, y: (sides.y * (h - box.h)) / 2 });
  return { cx: x, cy: y, w, h, angle: box.angle };
}

export const shifted = (box: Box, dx: number, dy: number): Box => ({ ...box, cx: box.cx + dx, cy: box.cy + dy });

/** Clockwise, in radians. The angle stays within one turn of zero. */
export const turned = (box: Box, by: number): Box => ({
  ...box,
  angle: Math.atan2(Math.sin(box.angle + by), Math.cos(box.angle + by)),
});
