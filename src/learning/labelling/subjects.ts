/** What the labellers work on: each object with its click and the best box known for it. */
import { type Box, boxFromRect, centreOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { type Rect, rectContains } from '../../geometry/rect';
import type { Guess } from '../../guess/guess';
import { heldOutGround } from '../sampling/ground';
import { positionOf, wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ImageRecord, ObjectRecord } from '../../project/records';

export interface Subject {
  object: ObjectRecord;
  image: ImageRecord;
  className: string;
  click: Point;
  /** The user's box or one they accepted, with no doubt; else the guess. */
  seed: Guess;
  /** The other objects on the image. */
  neighbours: readonly Point[];
  /** Ground that is held out. A subject on it gets a box, but teaches nothing. */
  hidden: readonly Rect[];
}

/** The box that the user drew or accepted. */
export const settledBox = (project: Project, object: ObjectRecord): Box | undefined =>
  wantsMachineBox(object) ? undefined : (object.box ?? project.get('machine', object.id)?.box);

/** `guesses` holds one for each object that is to be a subject and has no settled box. */
export function subjectsOn(project: Project, image: ImageRecord, guesses: ReadonlyMap<string, Guess>): Subject[] {
  const objects = project.objectsOn(image.id);
  const neighbours = objects.flatMap((object) => positionOf(project, object) ?? []);
  const hidden = heldOutGround(project, image);
  return objects.flatMap((object) => {
    const settled = settledBox(project, object);
    const seed = settled ? { box: settled, doubt: 0 } : guesses.get(object.id);
    const className = project.get('class', object.classId)?.name;
    if (!seed || className === undefined) return [];
    const click = object.click ?? centreOf(object.upright ? boxFromRect(object.upright) : seed.box);
    return [{ object, image, className, click, seed, neighbours, hidden }];
  });
}

export const teaches = ({ hidden, click, object }: Subject): boolean =>
  !object.difficult && !hidden.some((rect) => rectContains(rect, click));
