/** A small software painter, so that the sample has the same pixels in a browser and in Node. */
import { boundsOf, type Box } from '../../geometry/box';
import { clamp, type Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';

export type Colour = readonly [number, number, number];
export type Random = () => number;

/** The signed distance in pixels from a shape's edge, negative inside. (x, y) is in the frame of the shape's box. */
export type Outline = (x: number, y: number, box: Box) => number;

export const between = (random: Random, low: number, high: number): number => low + random() * (high - low);

export const oneOf = <T>(random: Random, choices: readonly T[]): T => choices[Math.floor(random() * choices.length)];

export const shaded = ([r, g, b]: Colour, factor: number): Colour => [r * factor, g * factor, b * factor];

export const rounded =
  (radius: number): Outline =>
  (x, y, { w, h }) => {
    const beyondX = Math.abs(x) - w / 2 + radius;
    const beyondY = Math.abs(y) - h / 2 + radius;
    const inCorner = beyondX > 0 && beyondY > 0;
    return (inCorner ? Math.sqrt(beyondX ** 2 + beyondY ** 2) : Math.max(beyondX, beyondY)) - radius;
  };

export interface Brush {
  colour: Colour;
  outline?: Outline;
  opacity?: number;
  /** The width of the edge, in pixels. */
  blur?: number;
  /** A factor on the colour at each pixel of the image. */
  texture?: (x: number, y: number) => number;
}

export function paint({ width, height, data }: Pixels, box: Box, brush: Brush): void {
  const { colour, outline = rounded(0), opacity = 1, blur = 1.2, texture } = brush;
  const bounds = boundsOf({ ...box, w: box.w + blur, h: box.h + blur });
  const [cos, sin] = [Math.cos(box.angle), Math.sin(box.angle)];
  const reach = (box.h + blur) / 2;
  const right = Math.min(width, bounds.x + bounds.width);
  for (let y = Math.max(0, Math.floor(bounds.y)); y < Math.min(height, bounds.y + bounds.height); y++) {
    for (let x = Math.max(0, Math.floor(bounds.x)); x < right; x++) {
      const dx = x + 0.5 - box.cx;
      const dy = y + 0.5 - box.cy;
      const across = dy * cos - dx * sin;
      if (Math.abs(across) > reach) continue;
      const cover = opacity * clamp(0.5 - outline(dx * cos + dy * sin, across, box) / blur, 0, 1);
      if (!cover) continue;
      const light = texture ? texture(x, y) : 1;
      const at = (y * width + x) * 4;
      for (let c = 0; c < 3; c++) data[at + c] += (colour[c] * light - data[at + c]) * cover;
    }
  }
}

/** `sun` is where the shadow of a thing of height 1 falls. */
export function castShadow(pixels: Pixels, box: Box, outline: Outline, sun: Point, height: number): void {
  const fallen = { ...box, cx: box.cx + sun.x * height, cy: box.cy + sun.y * height };
  paint(pixels, fallen, { colour: [8, 14, 26], outline, opacity: 0.42, blur: 2 + height / 2 });
}

export type Noise = (x: number, y: number) => number;

/** Smooth value noise within [−1, 1], with features one unit wide. */
export function valueNoise(random: Random): Noise {
  const lattice = Float32Array.from({ length: 128 * 128 }, () => 2 * random() - 1);
  const at = (column: number, row: number) => lattice[((row & 127) << 7) | (column & 127)];
  const ease = (t: number) => t * t * (3 - 2 * t);
  return (x, y) => {
    const column = Math.floor(x);
    const row = Math.floor(y);
    const s = ease(x - column);
    const upper = at(column, row) * (1 - s) + at(column + 1, row) * s;
    const lower = at(column, row + 1) * (1 - s) + at(column + 1, row + 1) * s;
    return upper + (lower - upper) * ease(y - row);
  };
}
