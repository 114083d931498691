/** What an import says of the ground: finished, held out, and in which split. */
import { cornersOf } from '../../geometry/box';
import { intersectRects, type Rect, wholeRect } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import { added, type Edit, newId, updated } from '../../project/edit';
import type { Project } from '../../project/project';
import type { AreaRecord, ImageRecord } from '../../project/records';
import type { Batch, Entry } from './findings';

/** Adds to what is said of some ground. An import never makes ground unfinished. */
export function markGround(ground: ImageRecord | AreaRecord, classIds: readonly string[], heldOut = false): Edit {
  const finished = [...new Set([...ground.finished, ...classIds])];
  const changes = finished.length > ground.finished.length || (heldOut && !ground.heldOut);
  return changes ? [updated(ground, { finished, heldOut: heldOut || ground.heldOut })] : [];
}

export function markArea(project: Project, imageId: string, rect: Rect, classIds: string[], heldOut = false): Edit {
  const sides = ['x', 'y', 'width', 'height'] as const;
  const known = project.onImage('area', imageId).find((area) => sides.every((side) => area.rect[side] === rect[side]));
  return known
    ? markGround(known, classIds, heldOut)
    : [added({ kind: 'area', id: newId(), imageId, rect, finished: classIds, heldOut })];
}

/** The ground as it was exported. `idOf` gives a class's id from its name. */
export function restoreGround(
  project: Project,
  image: ImageRecord,
  { saved }: Batch,
  idOf: (name: string) => string,
): Edit {
  if (!saved) return [];
  const ids = (indices: number[]) => indices.map((i) => idOf(saved.classNames[i]));
  return [
    ...markGround(image, ids(saved.finished), saved.heldOut),
    ...saved.areas.flatMap(({ rect, finished, heldOut }) => markArea(project, image.id, rect, ids(finished), heldOut)),
  ];
}

/**
 * An area drawn in a GIS, as an upright rectangle that lies inside it. Reprojection turns a rectangle by a few degrees,
 * and its hull would take in ground that nobody finished.
 */
export function areaOf({ box, filled = 1 }: Entry, image: ImageRecord, file: string): Rect | undefined {
  const corners = box ? cornersOf(box) : [];
  const [, left, right] = corners.map(({ x }) => x).sort((a, b) => a - b);
  const [, top, bottom] = corners.map(({ y }) => y).sort((a, b) => a - b);
  const inner = { x: left, y: top, width: right - left, height: bottom - top };
  if (!box || filled < 0.99 || inner.width * inner.height < (box.w * box.h) / 2) {
    throw new InputError('a finished area must be a rectangle, with its sides along those of the image.', { file });
  }
  return intersectRects(inner, wholeRect(image));
}
