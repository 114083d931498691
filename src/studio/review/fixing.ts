/** How keys and drags change a box that is shown level, in a frame turned with it. */
import { type Box, fromBoxFrame, toBoxFrame, wrapAngle } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { resized, shifted, turned } from '../tools/handles';

/** A step is this share of the frame's width, so that it looks the same on a car and on a ship. */
const STEP = 1 / 200;
const TURN = Math.PI / 180;
const COARSE_TURN = 15 * TURN;

const ARROWS: Partial<Record<string, Point>> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

/** Arrows move, or resize with Shift; Q and E turn. Nothing for any other key. */
export function afterKey(box: Box, frame: Box, key: string, shift: boolean): Box | undefined {
  const name = key.toLowerCase();
  if (name === 'q' || name === 'e') return turned(box, (name === 'q' ? -1 : 1) * (shift ? COARSE_TURN : TURN));
  const arrow = ARROWS[name];
  if (!arrow) return undefined;
  const step = STEP * frame.w;
  if (shift) {
    const [wider, taller] = [2 * step * arrow.x, -2 * step * arrow.y];
    const [dw, dh] = Math.abs(wrapAngle(box.angle - frame.angle)) < Math.PI / 4 ? [wider, taller] : [taller, wider];
    return { ...box, w: Math.max(step, box.w + dw), h: Math.max(step, box.h + dh) };
  }
  const { x, y } = fromBoxFrame(frame, { x: step * arrow.x, y: step * arrow.y });
  return shifted(box, x - frame.cx, y - frame.cy);
}

/** A drag from near a side or corner resizes, one from inside moves, and one from outside turns. */
export function afterDrag(box: Box, from: Point, to: Point, grip: number): Box {
  const { x, y } = toBoxFrame(box, from);
  if (Math.abs(x) > box.w / 2 + grip || Math.abs(y) > box.h / 2 + grip) {
    const bearing = (point: Point) => Math.atan2(point.y - box.cy, point.x - box.cx);
    return turned(box, bearing(to) - bearing(from));
  }
  const side = (offset: number, length: number) =>
    Math.abs(offset) > Math.max(length / 2 - grip, length / 4) ? Math.sign(offset) : 0;
  const sides = { x: side(x, box.w), y: side(y, box.h) };
  return sides.x || sides.y ? resized(box, sides, from, to) : shifted(box, to.x - from.x, to.y - from.y);
}
