import type { Rect } from './rect';

function tileStarts(length: number, side: number, overlap: number): number[] {
  const count = Math.max(0, Math.ceil((length - side) / (side - overlap))) + 1;
  return Array.from({ length: count }, (_, i) => Math.max(0, Math.min(i * (side - overlap), length - side)));
}

/** Covers `area` with overlapping tiles, row by row. The last of a row or column is pulled back inside, as in DOTA. */
export function tilesOver(area: Rect, side: number, overlap: number): Rect[] {
  const width = Math.min(side, area.width);
  const height = Math.min(side, area.height);
  const columns = tileStarts(area.width, side, overlap);
  return tileStarts(area.height, side, overlap).flatMap((y) =>
    columns.map((x) => ({ x: area.x + x, y: area.y + y, width, height })),
  );
}
