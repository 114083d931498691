/** What a label file says, in one form for all formats, before it is matched to any image. */
import * as z from 'zod';
import { type Box, boxFromRect, cornersOf } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Rect, Size } from '../geometry/rect';
import { type ImageRecord, machineSource } from '../project/records';

export type Split = NonNullable<ImageRecord['split']>;

export type Shape =
  | { kind: 'point'; point: Point }
  | { kind: 'box'; box: Box }
  /** A box drawn with no angle, which may be the object's outline or only its hull. */
  | { kind: 'upright'; rect: Rect }
  | { kind: 'polygon'; points: Point[] }
  /** Outlines no object. `name` is the format's word for it, such as "polyline". */
  | { kind: 'unusable'; name: string };

const share = z.number().min(0).max(1);

/** Who made a box, when no person drew it. */
export const originSchema = z.discriminatedUnion('status', [
  z.object({
    status: z.enum(['unreviewed', 'accepted']),
    source: machineSource,
    doubt: share,
  }),
  z.object({ status: z.literal('suggested'), score: share }),
]);

export type Origin = z.infer<typeof originSchema>;

export interface Mark {
  className: string;
  shape: Shape;
  difficult?: boolean;
  origin?: Origin;
  line?: number;
}

/** What coordinates are measured in. A fraction is of the image's width or height. */
export type Frame = 'pixels' | 'fractions' | 'own map' | { epsg: number } | { definition: string };

/** The marks that one file puts on one image. */
export interface Sheet {
  /** The names that the image may have, likeliest first. With none, marks go to the images that they fall on. */
  imageNames: string[];
  /** The image's size, where the file states it. */
  size?: Size;
  /** Pixels unless given. A file that does not say gets several, and the first in which a mark falls on an image. */
  frames?: Frame[];
  /** The file is about this image alone, so an empty one says that nothing is there. */
  ownFile?: boolean;
  split?: Split;
  marks: Mark[];
}

export interface Labels {
  /** In the file's order, where it lists them. */
  classNames?: string[];
  sheets: Sheet[];
  /** What the reader had to assume, for the user to check. */
  assumed?: string;
}

/** The class of marks that name none. */
export const UNNAMED_CLASS = 'object';

/** Longitude and latitude on WGS 84, in that order. */
export const DEGREES = { epsg: 4326 };

/** A box that another tool's model made. Without a score, it is as doubtful as can be. */
export const foreignMachine = (score?: number | null): Origin => ({
  status: 'unreviewed',
  source: 'detector',
  doubt: 1 - (score ?? 0),
});

export function outlineOf(shape: Shape): Point[] {
  if (shape.kind === 'point') return [shape.point];
  if (shape.kind === 'polygon') return shape.points;
  return shape.kind === 'unusable' ? [] : cornersOf(shape.kind === 'box' ? shape.box : boxFromRect(shape.rect));
}
