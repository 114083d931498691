import type { Box } from '../../geometry/box';
import type { Rect } from '../../geometry/rect';

/** How firmly the sides hold to what they were. It decides only near 45°, where the hull fixes just their sum. */
const STIFFNESS = 0.1;

/** The box of the same angle whose upright hull is, as nearly as can be, the one that the user drew. */
export function fitToHull({ w, h, angle }: Box, { x, y, width, height }: Rect): Box {
  // Least squares on w·cos + h·sin = width and w·sin + h·cos = height.
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  const size = (width + height) / ((w + h) * (cos + sin));
  const [own, shared] = [1 + STIFFNESS, 2 * cos * sin];
  const [forW, forH] = [
    cos * width + sin * height + STIFFNESS * size * w,
    sin * width + cos * height + STIFFNESS * size * h,
  ];
  const solve = (a: number, b: number, before: number) =>
    Math.max((own * a - shared * b) / (own ** 2 - shared ** 2), (size * before) / 4);
  return { cx: x + width / 2, cy: y + height / 2, w: solve(forW, forH, w), h: solve(forH, forW, h), angle };
}
