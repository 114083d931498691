/** The pixel grid of a chip. It is the same at every scale, so a guess costs the same whatever the object's size. */
export const SIDE = 80;
export const AREA = SIDE * SIDE;
export const MIDDLE = SIDE / 2;

/** The index of the pixel that holds a point; outside the grid, of the nearest one. */
export const pixelAt = (x: number, y: number): number =>
  (y < 0 ? 0 : y >= SIDE ? SIDE - 1 : y | 0) * SIDE + (x < 0 ? 0 : x >= SIDE ? SIDE - 1 : x | 0);
