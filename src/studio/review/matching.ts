/** Which of the things marked on an image a detection is about. */
import RBush, { type BBox } from 'rbush';
import { boundsOf, type Box, boxContains, cornersOf } from '../../geometry/box';
import { iou } from '../../geometry/overlap';
import type { Point } from '../../geometry/point';
import { extentOf, rectAround, squareAround } from '../../geometry/rect';
import { boxOf, positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord, SuggestionRecord } from '../../project/records';
import { indexKeeper } from '../canvas/mark-index';

/** Two boxes that overlap this much show one object, as in mAP50. */
export const SAME_OBJECT_IOU = 0.5;

/** An object or a suggestion, as far as matching cares. */
export interface Mark {
  id: string;
  classId: string;
  position: Point;
  box?: Box;
}

export function markOf(project: Project, object: ObjectRecord): Mark | undefined {
  const position = positionOf(project, object);
  return position && { id: object.id, classId: object.classId, position, box: boxOf(project, object)?.box };
}

const indexOf = indexKeeper();

/** All that some detections could be about. So a section of a scene costs its own size, and not the scene's. */
export function surroundingsOf(
  project: Project,
  imageId: string,
  found: readonly { box: Box }[],
): { objects: Mark[]; suggestions: SuggestionRecord[] } {
  if (!found.length) return { objects: [], suggestions: [] };
  const [index, ground] = [indexOf(project, imageId), rectAround(found.flatMap(({ box }) => cornersOf(box)))];
  return {
    objects: index.objectsIn(ground).flatMap((object) => markOf(project, object) ?? []),
    suggestions: index.suggestionsIn(ground),
  };
}

export const overlapWith = (mark: Mark, box: Box): number => (mark.box ? iou(mark.box, box) : 0);

/**
 * Within a class, holding the mark's position is enough, since a machine's box round a click may be far off.
 * Across classes the boxes must agree, since a harbour holds ships.
 */
const isSameObject = (mark: Mark, found: { classId: string; box: Box }): boolean =>
  (mark.classId === found.classId && boxContains(found.box, mark.position)) ||
  overlapWith(mark, found.box) >= SAME_OBJECT_IOU;

/** Returns a search for the marks that a detection is about. */
export function matcherFor(marks: readonly Mark[]): (found: { classId: string; box: Box }) => Mark[] {
  const index = new RBush<BBox & { mark: Mark }>().load(
    marks.map((mark) => ({ ...extentOf(mark.box ? boundsOf(mark.box) : squareAround(mark.position, 0)), mark })),
  );
  return (found) =>
    index
      .search(extentOf(boundsOf(found.box)))
      .map(({ mark }) => mark)
      .filter((mark) => isSameObject(mark, found));
}
