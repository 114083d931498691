import type { Rect, Size } from '../geometry/rect';
import type { Pixels } from '../host/host';

/** The bands shown as red, green and blue, counted from 0. */
export type Bands = readonly [number, number, number];

/** What `Imagery` needs to know of an image. A project's image record is one. */
export interface ImageRef extends Size {
  id: string;
  name: string;
  /** The file's size, by which a replaced file is noticed. */
  bytes?: number;
  bands?: Bands;
}

/** Changes whenever the image's pixels may have. */
export const pixelsKey = ({ id, bytes, bands }: ImageRef): string => `${id}/${bytes}/${bands?.join()}`;

/** The one way to pixels, for the view and the models alike. */
export interface Imagery {
  /**
   * A window of an image, resampled to `size` without aliasing. The window is in full-size pixels; it may be
   * fractional and may overhang the image. Overhang and nodata come back as transparent black.
   */
  read(image: ImageRef, window: Rect, size: Size): Promise<Pixels>;
}
