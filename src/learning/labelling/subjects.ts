/** What the labellers work on: each object with its click and the best box known for it. */
import { groups } from 'd3-array';
import RBush, { type BBox } from 'rbush';
import { type Box, boxFromRect, centreOf } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { extentOf, type Rect, squareAround } from '../../geometry/rect';
import type { Guess } from '../../guess/guess';
import { heldOutGround, isHeldOut } from '../sampling/ground';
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
  /** Where the objects within so many pixels of the click are, this one among them. */
  neighbours(reach: number): Point[];
  /** Ground that is held out. None for a subject that lies on it, which teaches nothing and must be seen to be boxed. */
  hidden: readonly Rect[];
}

/** The box that the user drew or accepted. */
export const settledBox = (project: Project, object: ObjectRecord): Box | undefined =>
  wantsMachineBox(object) ? undefined : (object.box ?? project.get('machine', object.id)?.box);

/** Of the objects that have a settled box, or one in `guesses`. */
export function subjectsOf(
  project: Project,
  objects: readonly ObjectRecord[],
  guesses: ReadonlyMap<string, Guess>,
): Subject[] {
  return groups(objects, ({ imageId }) => imageId).flatMap(([imageId, here]) => {
    const image = project.get('image', imageId) as ImageRecord;
    const ground = heldOutGround(project, image);
    const positions = new RBush<BBox & Point>().load(
      project.onImage('object', imageId).flatMap((object) => {
        const position = positionOf(project, object);
        return position ? { ...position, ...extentOf(squareAround(position, 0)) } : [];
      }),
    );
    return here.flatMap((object): Subject | [] => {
      const settled = settledBox(project, object);
      const seed = settled ? { box: settled, doubt: 0 } : guesses.get(object.id);
      const className = project.get('class', object.classId)?.name;
      if (!seed || className === undefined) return [];
      const click = object.click ?? centreOf(object.upright ? boxFromRect(object.upright) : seed.box);
      const neighbours = (reach: number) =>
        positions.search(extentOf(squareAround(click, 2 * reach))).filter((other) => distance(other, click) < reach);
      return { object, image, className, click, seed, neighbours, hidden: isHeldOut(project, object) ? [] : ground };
    });
  });
}
