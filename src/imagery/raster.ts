import type { Georeference } from '../geometry/georeference';
import type { Rect, Size } from '../geometry/rect';
import type { Pixels } from '../host/host';
import type { Bands } from './imagery';

export interface BandChoice {
  count: number;
  /** What is shown until the user chooses. */
  usual: Bands;
}

/** What a file's header says of its image. The size is that of the upright picture. */
export interface ImageInfo extends Size {
  georeference?: Georeference;
  /** Absent when there is nothing to choose. */
  bandChoice?: BandChoice;
}

/** Pixels and the area that they cover, in full-size pixels. They are premultiplied, so nodata never tints an average. */
export interface Patch {
  pixels: Pixels;
  area: Rect;
}

/** An open image of any kind. */
export interface Raster {
  /** The memory that it may come to hold. */
  bytes: number;
  /** A patch that covers `window`, which lies inside the image, with pixels at most `step` full-size pixels wide. */
  cover(window: Rect, step: number): Promise<Patch>;
}

/** Levels halve the image, so that a level's pixel is 2^level full-size pixels wide. */
export const levelFor = (step: number): number => Math.max(0, Math.floor(Math.log2(step) + 1e-9));
