import type { Box } from './box';
import type { Point } from './point';

/** (x, y) → (a·x + c·y + e, b·x + d·y + f), in the order of the canvas API: [a, b, c, d, e, f]. */
export type Affine = readonly [number, number, number, number, number, number];

export const translation = (x: number, y: number): Affine => [1, 0, 0, 1, x, y];

export const scaling = (x: number, y = x): Affine => [x, 0, 0, y, 0, 0];

/** About the origin; positive is clockwise on screen. */
export const rotation = (angle: number): Affine => [
  Math.cos(angle),
  Math.sin(angle),
  -Math.sin(angle),
  Math.cos(angle),
  0,
  0,
];

/** The transforms applied one after another, first to last. */
export const chain = (...transforms: Affine[]): Affine =>
  transforms.reduce(([g, h, i, j, k, l], [a, b, c, d, e, f]) => [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ]);

export function invert([a, b, c, d, e, f]: Affine): Affine {
  const det = a * d - b * c;
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det];
}

export const transformPoint = ([a, b, c, d, e, f]: Affine, { x, y }: Point): Point => ({
  x: a * x + c * y + e,
  y: b * x + d * y + f,
});

/** Exact for shifts, turns, mirrors and even scaling, which keep a box a box. */
export function transformBox(transform: Affine, box: Box): Box {
  const [a, b, c, d] = transform;
  const { x, y } = transformPoint(transform, { x: box.cx, y: box.cy });
  const cos = Math.cos(box.angle);
  const sin = Math.sin(box.angle);
  const alongX = a * cos + c * sin;
  const alongY = b * cos + d * sin;
  const stretch = Math.hypot(alongX, alongY);
  const h = (box.h * Math.abs(a * d - b * c)) / stretch;
  return { cx: x, cy: y, w: box.w * stretch, h, angle: Math.atan2(alongY, alongX) };
}
