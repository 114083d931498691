/** Training reads imagery once, as square patches. Every crop of every step is then cut from those. */
import { CROP_NUMBERS } from '../../compute/patch-pool';
import { type Affine, chain, invert, rotation, scaling, transformPoint, translation } from '../../geometry/affine';
import { clamp, type Point } from '../../geometry/point';
import { type Rect, squareAround } from '../../geometry/rect';
import type { Pixels } from '../../host/host';
import type { Imagery, ImageRef } from '../../imagery/imagery';
import type { Colouring } from './colour';

export interface Patch {
  slot: number;
  /** From the image's pixels to the patch's. */
  fromImage: Affine;
  /** The mean of red, green and blue, and their deviation from it, from 0 to 1. */
  mean: number[];
  spread: number;
}

export interface PatchSite {
  image: ImageRef;
  centre: Point;
  /** Patch pixels per image pixel. */
  scale: number;
  /** Ground that is left black, since none of its pixels may be learnt from. */
  hidden: readonly Rect[];
}

export async function readPatch(
  imagery: Imagery,
  { image, centre, scale, hidden }: PatchSite,
  side: number,
): Promise<Omit<Patch, 'slot'> & { pixels: Pixels }> {
  const window = squareAround(centre, side / scale);
  const pixels = await imagery.read(image, window, { width: side, height: side });
  const fromImage = chain(translation(-window.x, -window.y), scaling(scale));
  for (const rect of hidden) {
    const { x, y } = transformPoint(fromImage, rect);
    const [left, right] = [Math.floor(x), Math.ceil(x + rect.width * scale)].map((edge) => clamp(edge, 0, side));
    for (let row = Math.max(0, Math.floor(y)); row < Math.min(side, y + rect.height * scale); row++) {
      pixels.data.fill(0, 4 * (row * side + left), 4 * (row * side + right));
    }
  }
  return { pixels, fromImage, ...colourStatistics(pixels) };
}

/** Of the middle half of a patch, where its subject is. */
function colourStatistics({ data, width }: Pixels): Pick<Patch, 'mean' | 'spread'> {
  const sums = [0, 0, 0];
  let [squares, count] = [0, 1e-9];
  for (let y = width >> 2; y < 0.75 * width; y += 2) {
    for (let x = width >> 2; x < 0.75 * width; x += 2) {
      const at = 4 * (y * width + x);
      if (!data[at + 3]) continue;
      count++;
      for (let channel = 0; channel < 3; channel++) {
        sums[channel] += data[at + channel] / 255;
        squares += (data[at + channel] / 255) ** 2;
      }
    }
  }
  const mean = sums.map((sum) => sum / count);
  const variance = (squares / count - mean[0] ** 2 - mean[1] ** 2 - mean[2] ** 2) / 3;
  return { mean, spread: Math.sqrt(Math.max(0, variance)) };
}

/** Where the pixel under a point starts in `data`, unless it is outside the picture or has no data. */
export function placeOfData({ data, width }: Pixels, { x, y }: Point): number | undefined {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return x >= 0 && x < width && data[at + 3] ? at : undefined;
}

export interface Crop {
  patch: Patch;
  /** From the image's pixels to the crop's. */
  fromImage: Affine;
  colours: Colouring;
  /** In patch pixels. */
  blur?: number;
}

export interface Pose {
  /** Crop pixels per image pixel. */
  scale: number;
  angle: number;
  /** Top to bottom, before the turn. */
  mirrored: boolean;
}

/** The view that puts the image point `from` at the crop point `to`. */
export const viewOf = (from: Point, { scale, angle, mirrored }: Pose, to: Point): Affine =>
  chain(
    translation(-from.x, -from.y),
    scaling(scale, mirrored ? -scale : scale),
    rotation(angle),
    translation(to.x, to.y),
  );

/** As `PatchPool.cut` takes them. */
export function packCrops(crops: readonly Crop[]): Float32Array {
  const numbers = new Float32Array(crops.length * CROP_NUMBERS);
  crops.forEach(({ patch, fromImage, colours, blur = 0 }, i) =>
    numbers.set([patch.slot, ...chain(invert(fromImage), patch.fromImage), ...colours, blur], i * CROP_NUMBERS),
  );
  return numbers;
}
