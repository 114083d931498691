import { range } from 'd3-array';
import type { Rect, Size } from '../geometry/rect';

/** The cells of a grid from (0, 0) that `rect` touches, row by row. The last are cut off at the edge of `image`. */
export function cellsIn(rect: Rect, cell: Size, image: Size): Rect[] {
  const starts = (from: number, length: number, side: number) =>
    range(Math.floor(from / side) * side, from + length, side);
  return starts(rect.y, rect.height, cell.height).flatMap((y) =>
    starts(rect.x, rect.width, cell.width).map((x) => ({
      x,
      y,
      width: Math.min(cell.width, image.width - x),
      height: Math.min(cell.height, image.height - y),
    })),
  );
}
