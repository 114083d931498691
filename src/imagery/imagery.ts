import type { Rect, Size } from '../geometry/rect';
import type { Pixels } from '../host/host';

/** What `Imagery` needs to know of an image. A project's image record is one. */
export interface ImageRef extends Size {
  id: string;
  name: string;
  /** The bands shown as red, green and blue. */
  bands?: readonly [number, number, number];
}

/** The one way to pixels, for the view and the models alike. */
export interface Imagery {
  /**
   * A window of an image, resampled to `size` without aliasing. The window is in full-size pixels; it may be
   * fractional and may overhang the image. Overhang and nodata come back as transparent black.
   */
  read(image: ImageRef, window: Rect, size: Size): Promise<Pixels>;
}
