/** Where a box is looked at: a grid of pixels inside it, and short rows of pixels across each of its sides. */
import type { Box } from '../geometry/box';
import type { Chip } from './chip';
import { SHADES } from './colour';
import { pixelAt } from './grid';

export const ALONG = 14;
export const ACROSS = 10;
/** A row runs outward from deep inside the side to well beyond it, in steps that follow the box's size. */
const DEPTHS = [-2, -1, 0, 1, 2.5];
export const ROW = DEPTHS.length;
export const SIDE_PROBES = ALONG * ROW;

/** One set is moved from box to box, since a guess looks at hundreds. */
export class Probes {
  /** Indices of pixels: `ALONG` slices of `ACROSS`. */
  readonly inside = new Int32Array(ALONG * ACROSS);
  /** Indices of pixels: the two flanks, then the two ends, each as `ALONG` rows. */
  readonly sides = new Int32Array(4 * SIDE_PROBES);
  cos = 1;
  sin = 0;
  private readonly shadesIn = new Int32Array(SHADES);
  private readonly shadesOut = new Int32Array(SHADES);

  constructor(readonly chip: Chip) {}

  /** `box` is in the chip's pixels, long side first. */
  moveTo({ cx, cy, w, h, angle }: Box): void {
    const { inside, sides } = this;
    const cos = (this.cos = Math.cos(angle));
    const sin = (this.sin = Math.sin(angle));
    const step = Math.max(1, 0.06 * Math.sqrt(w * h));
    for (let n = 0; n < ALONG; n++) {
      const u = ((n + 0.5) / ALONG - 0.5) * w;
      const v = (u / w) * h;
      for (let k = 0; k < ACROSS; k++) {
        const across = ((k + 0.5) / ACROSS - 0.5) * h;
        inside[n * ACROSS + k] = pixelAt(cx + u * cos - across * sin, cy + u * sin + across * cos);
      }
      for (let k = 0, at = n * ROW; k < ROW; k++, at++) {
        const flank = h / 2 + DEPTHS[k] * step;
        const end = w / 2 + DEPTHS[k] * step;
        sides[at] = pixelAt(cx + u * cos + flank * sin, cy + u * sin - flank * cos);
        sides[at + SIDE_PROBES] = pixelAt(cx + u * cos - flank * sin, cy + u * sin + flank * cos);
        sides[at + 2 * SIDE_PROBES] = pixelAt(cx - end * cos - v * sin, cy - end * sin + v * cos);
        sides[at + 3 * SIDE_PROBES] = pixelAt(cx + end * cos - v * sin, cy + end * sin + v * cos);
      }
    }
    this.countShades();
  }

  /** From 0 to 1: how much more a pixel's shade belongs to the inside than to the ground just outside. */
  belonging(pixel: number): number {
    const shade = this.chip.shade[pixel];
    return this.shadesIn[shade] / (this.shadesIn[shade] + this.shadesOut[shade] + 1);
  }

  private countShades(): void {
    const { inside, sides, shadesIn, shadesOut, chip } = this;
    shadesIn.fill(0);
    shadesOut.fill(0);
    for (let n = 0; n < inside.length; n++) shadesIn[chip.shade[inside[n]]]++;
    for (let end = ROW; end <= sides.length; end += ROW) {
      shadesOut[chip.shade[sides[end - 2]]]++;
      shadesOut[chip.shade[sides[end - 1]]]++;
    }
  }
}
