/** What the teacher made of an unlabelled patch. */
import { invert, transformBox, transformPoint } from '../../geometry/affine';
import { centreOf } from '../../geometry/box';
import { iou, suppressOverlaps } from '../../geometry/overlap';
import { distance, type Point } from '../../geometry/point';
import { rectContains, wholeRect } from '../../geometry/rect';
import type { Detection } from '../results';
import { detectionsIn, distinct } from './cells';
import { PATCH_SIDE } from './ground-pool';
import { STRIDE } from './network';
import type { GroundCrop } from './views';

export const PATCH_CELLS = PATCH_SIDE / STRIDE;

/** Nearer than this to the edge of its view or of the patch, in their pixels, the teacher sees too little to judge. */
const BORDER = 2 * STRIDE;

/** A detection with this score may be an object. */
const SUSPECT_SCORE = 0.1;

/** Boxes of different classes that overlap this much are one object, whose class is in doubt. */
const SAME_OBJECT = 0.6;

export interface Opinion {
  view: GroundCrop;
  /** The teacher's outputs for each cell of that view. */
  rows: Float32Array;
  /** In image pixels, where the user has said nothing. */
  found: Detection[];
  /** Their centres, where a crop round them stays in the patch. */
  foci: Point[];
}

export function opinionOf(view: GroundCrop, rows: Float32Array, classNames: string[]): Opinion {
  const { patch } = view;
  const toImage = invert(view.fromImage);
  const suspects = detectionsIn(rows, PATCH_CELLS, classNames, SUSPECT_SCORE).filter(
    ({ score }) => score > SUSPECT_SCORE,
  );
  const isSettled = ({ className, box }: Detection) =>
    patch.labels.some((label) => iou(label.box, box) > (label.className === className ? 0.1 : SAME_OBJECT)) ||
    patch.source.finished.some(
      ({ rect, classes }) => classes[classNames.indexOf(className)] && rectContains(rect, centreOf(box)),
    );
  const found = suppressOverlaps(distinct(suspects), SAME_OBJECT)
    .map((detection) => ({ ...detection, box: transformBox(toImage, detection.box) }))
    .filter((detection) => sawWell(view, centreOf(detection.box)) && !isSettled(detection));
  const foci = found
    .map(({ box }) => centreOf(box))
    .filter((point) => distance(point, patch.centre) * patch.scale < PATCH_SIDE / 3);
  return { view, rows, found, foci };
}

const isInside = ({ x, y }: Point) => Math.min(x, y) >= BORDER && Math.max(x, y) < PATCH_SIDE - BORDER;

/** Whether a point lies on ground that may be learnt from, and the teacher saw all round it. */
export function sawWell(view: GroundCrop, point: Point): boolean {
  const { image, hidden } = view.patch.source;
  return (
    [view, view.patch].every(({ fromImage }) => isInside(transformPoint(fromImage, point))) &&
    rectContains(wholeRect(image), point) &&
    !hidden.some((rect) => rectContains(rect, point))
  );
}
