/** The teacher's outputs at the cells of a student's crop, whose pose is another. */
import { least, range } from 'd3-array';
import { type Affine, chain, invert, transformBox, transformPoint } from '../../geometry/affine';
import { type Box, boxContains, toBoxFrame } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { encodeBox } from '../box-code';
import { bestLogit, boxOfCell, cellCentre, logitOf, sigmoid } from './cells';
import type { GroundPatch } from './ground-pool';
import { CELL_UNITS, CENTERNESS, CROP_CELLS, STRIDE } from './network';
import { type Opinion, PATCH_CELLS, sawWell } from './opinion';
import { centernessAt, isPositiveFor } from './targets';
import { isAllKnown } from './training-set';
import type { GroundCrop } from './views';

/** A cell with this probability has a box that means something. */
const OBJECT_PROBABILITY = 0.15;

export class Alignment {
  /** For each cell of the crop, the teacher's cell that answers for it, or −1. */
  private readonly sources: number[];
  private readonly toCrop: Affine;

  constructor(
    private readonly opinion: Opinion,
    crop: GroundCrop,
  ) {
    const { view } = opinion;
    const toImage = invert(crop.fromImage);
    this.toCrop = chain(invert(view.fromImage), crop.fromImage);
    this.sources = range(CROP_CELLS ** 2).map((cell) => {
      const point = transformPoint(toImage, cellCentre(cell, CROP_CELLS));
      if (!sawWell(view, point) || userHasSpoken(view.patch, point)) return -1;
      return this.sourceFor(cell, transformPoint(view.fromImage, point));
    });
  }

  /** Undefined where the teacher has no say. The box in it is still in the teacher's pose. */
  rowAt(cell: number): Float32Array | undefined {
    return this.sources[cell] < 0 ? undefined : this.teacherRow(this.sources[cell]);
  }

  /** The whole row, with the box and the centerness as the crop's cell would give them. */
  turnedRowAt(cell: number): Float32Array {
    const row = this.teacherRow(this.sources[cell]).slice();
    const [box, centre] = [this.boxInCrop(this.sources[cell]), cellCentre(cell, CROP_CELLS)];
    const centerness = Math.min(0.95, centernessAt(toBoxFrame(box, centre), box));
    row.set(encodeBox({ ...box, cx: box.cx - centre.x, cy: box.cy - centre.y }, CELL_UNITS));
    row[CENTERNESS] = logitOf(centerness);
    return row;
  }

  /**
   * Of the four cells round a point of the teacher's view, the nearest whose box claims the crop's cell, or else the
   * nearest with no box. Always taking the nearest would blur a thin object a little more with every generation.
   */
  private sourceFor(cell: number, point: Point): number {
    const first = Math.floor(point.y / STRIDE - 0.5) * PATCH_CELLS + Math.floor(point.x / STRIDE - 0.5);
    const around = [first, first + 1, first + PATCH_CELLS, first + PATCH_CELLS + 1];
    const objects = around.filter((source) => sigmoid(bestLogit(this.teacherRow(source))) > OBJECT_PROBABILITY);
    const claiming = objects.filter((source) => isPositiveFor(this.boxInCrop(source), cell));
    const empty = around.filter((source) => !objects.includes(source));
    const choices = [claiming, empty, around].find(({ length }) => length) as number[];
    return least(choices, (source) => distance(point, cellCentre(source, PATCH_CELLS))) as number;
  }

  private teacherRow(source: number): Float32Array {
    const width = this.opinion.rows.length / PATCH_CELLS ** 2;
    return this.opinion.rows.subarray(source * width, (source + 1) * width);
  }

  private boxInCrop(source: number): Box {
    return transformBox(this.toCrop, boxOfCell(this.teacherRow(source), source, PATCH_CELLS));
  }
}

const userHasSpoken = ({ labels, source }: GroundPatch, point: Point) =>
  labels.some(({ box }) => boxContains(box, point)) || isAllKnown(source, point);
