/** FCOS's assignment: what each cell of a step's crops should say. */
import { invert, transformBox, transformPoint } from '../../geometry/affine';
import { boundsOf, type Box, toBoxFrame } from '../../geometry/box';
import { clamp, type Point } from '../../geometry/point';
import { rectContains, squareAround } from '../../geometry/rect';
import { CODE_NUMBERS, encodeBox } from '../box-code';
import { BOX_NUMBERS } from '../tensor-maths';
import { cellCentre, sigmoid } from './cells';
import { PATCH_SIDE } from './ground-pool';
import { CELL_UNITS, CLASSES, CROP, CROP_CELLS, STRIDE } from './network';
import type { Alignment } from './alignment';
import { answersFor } from './scales';
import type { Label } from './training-set';
import type { GroundCrop } from './views';

const CELLS = CROP_CELLS ** 2;

/** A cell is positive only within this many pixels of its box's centre, along both of the box's sides. */
const CENTRE_RADIUS = 1.5 * STRIDE;

/** An object within this factor of a level's range, but outside it, is taught neither way. */
const UNDECIDED = 1.2;

/** One entry or row per cell. */
export const targetShapes = (crops: number, classes: number) => ({
  /** One-hot for a positive cell, and the teacher's probabilities on unlabelled ground. */
  labels: [crops * CELLS, classes],
  /** 1 where the class is known to be there or not. */
  judged: [crops * CELLS, classes],
  /** Where it is not known, the weight of the teacher's opinion. */
  advised: [crops * CELLS, classes],
  /** The box that the cell lies in, as a code and in strides from the cell's centre. */
  codes: [crops * CELLS, CODE_NUMBERS],
  boxes: [crops * CELLS, BOX_NUMBERS],
  centerness: [crops * CELLS],
  /** For a positive cell, how much its box's shape counts; else 0. */
  positive: [crops * CELLS],
  /** 1 in a box that is taught, and 1 on ground that is known to be empty. */
  inside: [crops * CELLS],
  empty: [crops * CELLS],
});

export type Targets = Record<keyof ReturnType<typeof targetShapes>, Float32Array>;

/** A crop, and on unlabelled ground what the teacher makes of it. */
export interface Lesson {
  crop: GroundCrop;
  teacher?: { alignment: Pick<Alignment, 'rowAt'>; weight: number };
}

export function assignTargets(crops: readonly Lesson[], classes: number, levels: number): Targets {
  const shapes = Object.entries(targetShapes(crops.length, classes));
  const blank = shapes.map(([name, [rows, width = 1]]) => [name, new Float32Array(rows * width)]);
  const targets = Object.fromEntries(blank) as Targets;
  // Cells in no box still go through the box loss, with no weight, and must not give it a side of 0.
  targets.boxes.fill(1);

  crops.forEach(({ crop, teacher }, index) => {
    const first = index * CELLS;
    markBackground(targets, crop, first, classes);
    const placed = crop.patch.labels
      .map((label) => ({ ...label, box: transformBox(crop.fromImage, label.box) }))
      // An object that is far too large or small for this level is background here: another level finds it.
      .filter(({ box }) => answersFor(crop.patch.level, levels, box, UNDECIDED))
      // The smallest box wins a cell, so it is written last.
      .sort((a, b) => b.box.w * b.box.h - a.box.w * a.box.h);
    const isTaught = ({ role, box }: Label) =>
      role === 'object' && answersFor(crop.patch.level, levels, box) && isSeen(box);

    for (const label of placed.filter((label) => !isTaught(label))) {
      for (const cell of cellsOf(label.box)) {
        targets.judged[(first + cell) * classes + label.classIndex] = Number(label.role === 'rejected');
        if (label.role === 'difficult') targets.judged.fill(0, (first + cell) * classes, (first + cell + 1) * classes);
        if (label.role !== 'rejected') targets.empty[first + cell] = 0;
      }
    }
    for (const label of placed.filter(isTaught)) markObject(targets, label, first, classes);
    if (teacher) markOpinion(targets, teacher, first, classes);
  });
  return targets;
}

const isSeen = ({ cx, cy }: Box) => cx >= 0 && cy >= 0 && cx < CROP && cy < CROP;

function markBackground({ judged, empty }: Targets, { patch, fromImage }: GroundCrop, first: number, classes: number) {
  const { image } = patch.source;
  const toImage = invert(fromImage);
  const window = squareAround(patch.centre, PATCH_SIDE / patch.scale);
  for (let cell = 0; cell < CELLS; cell++) {
    const point = transformPoint(toImage, cellCentre(cell, CROP_CELLS));
    if (!rectContains(window, point)) continue;
    // Beyond the image's edge it is as finished as at the edge, so that the edge is not taken for an object.
    const nearest = { x: clamp(point.x, 0, image.width), y: clamp(point.y, 0, image.height) };
    const row = (first + cell) * classes;
    for (const ground of patch.source.finished) {
      if (rectContains(ground.rect, nearest)) for (let k = 0; k < classes; k++) judged[row + k] ||= ground.classes[k];
    }
    empty[first + cell] = 1;
    for (let k = 0; k < classes; k++) empty[first + cell] &&= judged[row + k];
  }
}

/** Unfinished ground is not background. Its target is whatever probability the teacher gave it. */
function markOpinion(
  { judged, advised, labels }: Targets,
  { alignment, weight }: Required<Lesson>['teacher'],
  first: number,
  classes: number,
) {
  for (let cell = 0; cell < CELLS; cell++) {
    const row = alignment.rowAt(cell);
    for (let k = 0, at = (first + cell) * classes; row && k < classes; k++, at++) {
      if (judged[at]) continue;
      labels[at] = sigmoid(row[CLASSES + k]);
      advised[at] = weight;
    }
  }
}

function markObject(targets: Targets, { box, classIndex, weight }: Label, first: number, classes: number) {
  for (const cell of cellsOf(box)) {
    const centre = cellCentre(cell, CROP_CELLS);
    const positive = isPositiveFor(box, cell);
    const at = first + cell;
    if (!positive && targets.positive[at]) continue;

    const relative = { ...box, cx: box.cx - centre.x, cy: box.cy - centre.y };
    targets.codes.set(encodeBox(relative, CELL_UNITS), at * CODE_NUMBERS);
    targets.boxes.set(
      [relative.cx / STRIDE, relative.cy / STRIDE, box.w / STRIDE, box.h / STRIDE, box.angle],
      at * BOX_NUMBERS,
    );
    targets.inside[at] = 1;
    targets.empty[at] = 0;
    if (!positive) continue;

    targets.positive[at] = weight;
    targets.centerness[at] = centernessAt(toBoxFrame(box, centre), box);
    targets.judged.fill(1, at * classes, (at + 1) * classes);
    targets.labels.fill(0, at * classes, (at + 1) * classes)[at * classes + classIndex] = 1;
  }
}

/** A cell is taught an object if it lies in the box and near its centre, or under that centre. */
export function isPositiveFor(box: Box, cell: number): boolean {
  const { x, y } = toBoxFrame(box, cellCentre(cell, CROP_CELLS));
  const isNear = (offset: number, side: number) => Math.abs(offset) < Math.min(side / 2, CENTRE_RADIUS);
  return (isNear(x, box.w) && isNear(y, box.h)) || (isSeen(box) && cell === cellUnder(box));
}

/** `offset` is in the box's frame. */
export const centernessAt = (offset: Point, { w, h }: Box): number =>
  Math.sqrt(balance(offset.x, w) * balance(offset.y, h));

/** The nearer edge's distance over the farther's. A side counts as two cells at least, or a thin box would score by luck. */
function balance(offset: number, side: number): number {
  const half = Math.max(side / 2, STRIDE);
  return Math.max(0.05, (half - Math.abs(offset)) / (half + Math.abs(offset)));
}

const cellUnder = ({ cx, cy }: Box) => Math.floor(cy / STRIDE) * CROP_CELLS + Math.floor(cx / STRIDE);

/** The cells of a crop whose centres lie in a box. A box too thin to hold any still has the one under its centre. */
export function cellsOf(box: Box): number[] {
  const { x, y, width, height } = boundsOf(box);
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) =>
    clamp(Math.floor(edge / STRIDE), 0, CROP_CELLS - 1),
  );
  const own = isSeen(box) ? cellUnder(box) : -1;
  const cells: number[] = [];
  for (let row = top; row <= bottom; row++) {
    for (let cell = row * CROP_CELLS + left; cell <= row * CROP_CELLS + right; cell++) {
      const offset = toBoxFrame(box, cellCentre(cell, CROP_CELLS));
      if (cell === own || (Math.abs(offset.x) < box.w / 2 && Math.abs(offset.y) < box.h / 2)) cells.push(cell);
    }
  }
  return cells;
}
