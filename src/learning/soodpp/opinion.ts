/** What the teacher made of an unlabelled patch, and how that reads in a crop of any pose. */
import { type Affine, chain, invert, transformBox, transformPoint } from '../../geometry/affine';
import { centreOf } from '../../geometry/box';
import { iou, suppressOverlaps } from '../../geometry/overlap';
import type { Point } from '../../geometry/point';
import { rectContains } from '../../geometry/rect';
import { CODE_NUMBERS, decodeBox, encodeBox } from '../box-code';
import type { Detection } from '../results';
import { cellCentre, detectionsIn, distinct } from './cells';
import { PATCH_SIDE } from './ground-pool';
import { CELL_UNITS, CROP_CELLS, STRIDE } from './network';
import type { GroundCrop } from './views';

const PATCH_CELLS = PATCH_SIDE / STRIDE;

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
  return { view, rows, found };
}

const isInside = ({ x, y }: Point) => Math.min(x, y) >= BORDER && Math.max(x, y) < PATCH_SIDE - BORDER;

/** Whether the teacher saw all round a point of the image. */
const sawWell = (view: GroundCrop, point: Point): boolean =>
  [view, view.patch].every(({ fromImage }) => isInside(transformPoint(fromImage, point)));

/** The teacher's outputs at the cells of a crop. */
export class Alignment {
  /** For each cell of the crop, the teacher's cell that lies under it, or −1. */
  private readonly under: number[];
  private readonly toCrop: Affine;
  private readonly width: number;

  constructor(
    private readonly opinion: Opinion,
    crop: GroundCrop,
  ) {
    this.toCrop = chain(invert(opinion.view.fromImage), crop.fromImage);
    this.width = opinion.rows.length / PATCH_CELLS ** 2;
    const toImage = invert(crop.fromImage);
    this.under = Array.from({ length: CROP_CELLS ** 2 }, (_, cell) => {
      const point = transformPoint(toImage, cellCentre(cell, CROP_CELLS));
      const { x, y } = transformPoint(opinion.view.fromImage, point);
      return sawWell(opinion.view, point) ? Math.floor(y / STRIDE) * PATCH_CELLS + Math.floor(x / STRIDE) : -1;
    });
  }

  /** Undefined where the teacher did not see. The box in it is still in the teacher's pose. */
  rowAt(cell: number): Float32Array | undefined {
    const at = this.under[cell] * this.width;
    return at < 0 ? undefined : this.opinion.rows.subarray(at, at + this.width);
  }

  /** The whole row, with its box as the crop's cell would code it. */
  turnedRowAt(cell: number): Float32Array {
    const row = (this.rowAt(cell) as Float32Array).slice();
    const [from, to] = [cellCentre(this.under[cell], PATCH_CELLS), cellCentre(cell, CROP_CELLS)];
    const own = decodeBox(row.subarray(0, CODE_NUMBERS), CELL_UNITS);
    const box = transformBox(this.toCrop, { ...own, cx: own.cx + from.x, cy: own.cy + from.y });
    row.set(encodeBox({ ...box, cx: box.cx - to.x, cy: box.cy - to.y }, CELL_UNITS));
    return row;
  }
}
