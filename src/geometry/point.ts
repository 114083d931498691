/** In pixels: x runs right and y down, and pixel (col, row) covers [col, col + 1) × [row, row + 1). */
export interface Point {
  x: number;
  y: number;
}

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Twice the area of the triangle o, a, b; positive when it runs clockwise on screen. */
export const cross = (o: Point, a: Point, b: Point): number => (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
