/**
 * The two ways in which fit looks at an object. The coarse window is a square round the click, and asks for the box.
 * The fine window is stretched over a box that is nearly right, and asks for the correction.
 */
import { type Affine, chain, invert, scaling, transformBox, translation } from '../../geometry/affine';
import { type Box, centreOf, facing, fromBoxFrame, toBoxFrame } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type CodeUnits, decodeBox, encodeBox } from '../box-code';
import { type Pose, viewOf } from '../sampling/patch';

/** A window's side in the network's pixels. */
export const WINDOW = 48;
const MIDDLE = { x: WINDOW / 2, y: WINDOW / 2 };

export interface Window {
  fromImage: Affine;
  /** The logarithms of the box's aspect and length, which the pixels alone do not tell. */
  hints: [aspect: number, length: number];
  encode(box: Box): number[];
  decode(code: ArrayLike<number>): Box;
}

const COARSE_SPAN = 1.8;
const COARSE_UNITS: CodeUnits = { unit: WINDOW / COARSE_SPAN / 2, side: WINDOW / COARSE_SPAN };

export function coarseWindow(centre: Point, length: number, turn: Omit<Pose, 'scale'>): Window {
  const centred = viewOf(centre, { ...turn, scale: WINDOW / (COARSE_SPAN * length) }, { x: 0, y: 0 });
  return {
    fromImage: chain(centred, translation(MIDDLE.x, MIDDLE.y)),
    hints: [0, Math.log(length)],
    encode: (box) => encodeBox(transformBox(centred, box), COARSE_UNITS),
    decode: (code) => transformBox(invert(centred), decodeBox(code, COARSE_UNITS)),
  };
}

export const CORRECTION_NUMBERS = 5;
const FINE_SPAN = 1.7;

/** `around` has its long side first. `flips` counts through the four ways to mirror the window. */
export function fineWindow(around: Box, flips: number): Window {
  const [signX, signY] = [flips & 1 ? -1 : 1, flips & 2 ? -1 : 1];
  const aspect = around.w / around.h;
  // A thin box gets more than its share of room across, where a small error in angle moves its ends far.
  const across = Math.max(FINE_SPAN * around.h, (FINE_SPAN * around.w) / 4);
  const upright = viewOf(centreOf(around), { scale: 1, angle: -around.angle, mirrored: false }, { x: 0, y: 0 });
  // Each number is scaled to about what it costs in IoU.
  const turnCost = signX * signY * Math.max(1, aspect / 2);
  return {
    fromImage: chain(
      upright,
      scaling((signX * WINDOW) / (FINE_SPAN * around.w), (signY * WINDOW) / across),
      translation(MIDDLE.x, MIDDLE.y),
    ),
    hints: [Math.log(aspect), Math.log(around.w)],
    encode(box) {
      const { w, h, angle } = facing(box, around.angle);
      const { x, y } = toBoxFrame(around, centreOf(box));
      return [
        (2 * signX * x) / around.w,
        (2 * signY * y) / around.h,
        Math.log(w / around.w),
        Math.log(h / around.h),
        turnCost * (angle - around.angle),
      ];
    },
    decode(code) {
      const [dx, dy, logW, logH, turn] = Array.from(code, (value) => Math.max(-2, Math.min(2, value)));
      const { x, y } = fromBoxFrame(around, { x: (signX * dx * around.w) / 2, y: (signY * dy * around.h) / 2 });
      return {
        cx: x,
        cy: y,
        w: around.w * Math.exp(logW),
        h: around.h * Math.exp(logH),
        angle: around.angle + turn / turnCost,
      };
    },
  };
}
