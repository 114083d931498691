import type { Box } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { boxAround } from '../../geometry/polygon';
import { select } from '../workspace';
import { framing } from './drags';
import { type Gesture, type Pointer, pressing, reachOf } from './gesture';
import { MIN_SIDE } from './handles';
import { markObject } from './mark-object';

/** The box with one side from `tail` to `head`, and the opposite side through `across`. */
function boxFromSide(tail: Point, head: Point, across: Point): Box {
  const angle = Math.atan2(head.y - tail.y, head.x - tail.x);
  const [normalX, normalY] = [-Math.sin(angle), Math.cos(angle)];
  const depth = (across.x - head.x) * normalX + (across.y - head.y) * normalY;
  return boxAround([tail, head, { x: head.x + depth * normalX, y: head.y + depth * normalY }], angle);
}

function across(tail: Point, head: Point, { at }: Pointer): Gesture {
  const follow = (pointer: Pointer) => across(tail, head, pointer);
  return {
    name: 'across',
    draft: boxFromSide(tail, head, at),
    move: follow,
    up(pointer) {
      const box = boxFromSide(tail, head, pointer.at);
      return box.h < MIN_SIDE ? follow(pointer) : markObject({ box });
    },
  };
}

function along(tail: Point, { at }: Pointer): Gesture {
  const follow = (pointer: Pointer) => along(tail, pointer);
  return {
    name: 'along',
    draft: boxFromSide(tail, at, at),
    move: follow,
    up: (pointer) =>
      distance(tail, pointer.at) < Math.max(MIN_SIDE, reachOf(pointer))
        ? follow(pointer)
        : across(tail, pointer.at, pointer),
  };
}

/** One side, by a drag or by two clicks, and then a click on the opposite side. */
export const boxTool = (start: Pointer): Gesture => along(start.at, start);

export const uprightTool = (start: Pointer): Gesture =>
  pressing(
    start,
    () => select([]),
    () =>
      framing(start, (upright) => {
        if (Math.min(upright.width, upright.height) >= MIN_SIDE) markObject({ upright });
      }),
  );
