/** What a project gives the detector to learn from. No TensorFlow.js here. */
import { median, rollup } from 'd3-array';
import RBush, { type BBox } from 'rbush';
import { boundsOf, type Box } from '../../geometry/box';
import { metresPerPixel } from '../../geometry/map';
import type { Point } from '../../geometry/point';
import { extentOf, type Rect, rectContains } from '../../geometry/rect';
import { type Ground, isFinished, markedGround } from '../../project/ground';
import { boxOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { heldOutGround, isHeldOut } from '../sampling/ground';
import { sizeOf, workingScales } from './scales';

export interface Label {
  /** An `object` is taught, a `rejected` suggestion teaches background for its class, and a `difficult` one nothing. */
  role: 'object' | 'rejected' | 'difficult';
  className: string;
  classIndex: number;
  box: Box;
  /** How much the box's shape counts, from 0 to 1. */
  weight: number;
}

export interface TrainingImage {
  image: ImageRecord;
  /** Times a working scale, this gives network pixels per pixel of this image. */
  groundFactor: number;
  labels: Label[];
  labelsIn(rect: Rect): Label[];
  /** With 1 for each class that is finished there. */
  finished: { rect: Rect; classes: number[] }[];
  hidden: Rect[];
  unlabelled: boolean;
}

export interface TrainingSet {
  classNames: string[];
  /** Without those that are held out whole. */
  images: TrainingImage[];
  scales: number[];
  /** How many of each class are taught. */
  objects: number[];
  metresPerPixel?: number;
}

export function trainingSet(project: Project): TrainingSet {
  const classes = project.classes();
  const indices = new Map(classes.map(({ id }, index) => [id, index]));
  const usable = project.images().filter((image) => !image.heldOut);
  const metres = median(usable, metresPerPixel);

  const labelsOn = (image: ImageRecord): Label[] => {
    const label = (role: Label['role'], classId: string, box: Box, weight: number): Label => {
      const classIndex = indices.get(classId) as number;
      return { role, className: classes[classIndex].name, classIndex, box, weight };
    };
    const objects = project.objectsOn(image.id).flatMap((object) => {
      const known = boxOf(project, object);
      if (!known || isHeldOut(project, object)) return [];
      const weight = object.accepted ? 1 : Math.max(0.1, 1 - known.doubt);
      return label(object.difficult ? 'difficult' : 'object', object.classId, known.box, weight);
    });
    const rejected = project.onImage('suggestion', image.id).filter((suggestion) => suggestion.rejected);
    return [...objects, ...rejected.map(({ classId, box }) => label('rejected', classId, box, 1))];
  };

  const images = usable.map((image): TrainingImage => {
    const ground = markedGround(project, image);
    const labels = labelsOn(image);
    const mask = ({ finished }: Ground) => {
      const done = new Set(finished);
      return classes.map(({ id }) => Number(done.has(id)));
    };
    return {
      image,
      groundFactor: groundFactor(image, metres),
      labels,
      labelsIn: lazyIndex(labels),
      finished: ground.filter(({ heldOut }) => !heldOut).map((part) => ({ rect: part.rect, classes: mask(part) })),
      hidden: heldOutGround(project, image),
      unlabelled: !isFinished(project, image),
    };
  });

  const sizes = images.flatMap(({ labels, groundFactor }) =>
    labels
      .filter(({ role }) => role === 'object')
      .map(({ className, box }) => ({ className, size: sizeOf(box) * groundFactor })),
  );
  const classNames = classes.map(({ name }) => name);
  const counts = rollup(
    sizes,
    ({ length }) => length,
    ({ className }) => className,
  );
  const objects = classNames.map((name) => counts.get(name) ?? 0);
  return { classNames, objects, images, scales: workingScales(sizes), metresPerPixel: metres };
}

/** Whether every class is finished at a point. */
export const isAllKnown = ({ finished }: TrainingImage, point: Point): boolean =>
  finished.some(({ rect, classes }) => classes.every(Boolean) && rectContains(rect, point));

/** In imagery that is coarser still the objects are gone, and enlarging it would only cost the square in time. */
const MOST_ENLARGEMENT = 4;

/** Brings images of different ground resolution to one. An image that is on no map is taken as it is. */
export function groundFactor(image: ImageRecord, metres: number | undefined): number {
  const own = metres && metresPerPixel(image);
  return metres && own ? Math.min(own / metres, MOST_ENLARGEMENT) : 1;
}

function lazyIndex(labels: Label[]): (rect: Rect) => Label[] {
  let index: RBush<BBox & { label: Label }> | undefined;
  return (rect) => {
    index ??= new RBush<BBox & { label: Label }>().load(
      labels.map((label) => ({ ...extentOf(boundsOf(label.box)), label })),
    );
    return index.search(extentOf(rect)).map(({ label }) => label);
  };
}
