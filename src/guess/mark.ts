import type { Box } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Rect } from '../geometry/rect';
import type { ImageRef } from '../imagery/imagery';

/** What the user has said about an object whose oriented box is wanted. */
export interface Mark {
  click: Point;
  classId: string;
  /** The hull of the oriented box. The click is then its centre. */
  upright?: Rect;
}

export interface Guess {
  box: Box;
  /** From 0 to 1: about one minus the IoU to be expected. */
  doubt: number;
}

export interface MarkedImage {
  image: ImageRef;
  marks: readonly Mark[];
  /** Marks that count as neighbours, but are not to be guessed. */
  others?: readonly Mark[];
  /** The user's own boxes. */
  drawn: readonly { classId: string; box: Box }[];
}
