/** What the guess is told about one object. Its size does not grow with the number of objects on the image. */
import { quantile } from 'd3-array';
import { distance } from '../../geometry/point';
import type { KnownBox, Mark } from '../../guess/guess';
import { boxOf, positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { indexKeeper } from '../canvas/mark-index';

export interface Question {
  mark: Mark;
  neighbours: Mark[];
  known: KnownBox[];
}

const MOST_NEIGHBOURS = 48;

const indexOf = indexKeeper();

/** The objects near some others of one image, and those themselves. */
export function objectsAround(project: Project, objects: readonly ObjectRecord[]): ObjectRecord[] {
  const [{ imageId }] = objects;
  const marks = indexOf(project, imageId);
  const places = objects.flatMap((object) => positionOf(project, object) ?? []);
  return [...new Set([...objects, ...places.flatMap((place) => marks.objectsNear(place, MOST_NEIGHBOURS))])];
}

function knownBox(project: Project, object: ObjectRecord): KnownBox | [] {
  // An upright box is only a hull, which says little of the object's shape.
  const sourced = object.box || project.get('machine', object.id) ? boxOf(project, object) : undefined;
  return sourced ? { box: sourced.box, doubt: sourced.doubt, classId: object.classId, imageId: object.imageId } : [];
}

/** `examples` are objects from anywhere in the project, whose boxes show what is usual. */
export function questionAbout(project: Project, object: ObjectRecord, examples: readonly ObjectRecord[]): Question {
  const clickOf = (other: ObjectRecord) => positionOf(project, other) ?? { x: Infinity, y: Infinity };
  const click = clickOf(object);
  const others = objectsAround(project, [object]);
  const distances = Float64Array.from(others, (other) => distance(clickOf(other), click));
  const reach = quantile(distances, MOST_NEIGHBOURS / others.length) ?? Infinity;
  const nearest = others.filter((_, i) => distances[i] <= reach);
  return {
    mark: { click, classId: object.classId, upright: object.upright },
    neighbours: nearest.map((other) => ({ click: clickOf(other), classId: other.classId })),
    known: [...new Set([...nearest, ...examples])]
      .filter(({ id, classId }) => id !== object.id && classId === object.classId)
      .flatMap((other) => knownBox(project, other)),
  };
}
