/** Which finished ground to keep out of training, for a score. This file loads no TensorFlow.js. */
import { groups, range, rollup } from 'd3-array';
import { familyOf } from '../formats/export/splits';
import { rectContains } from '../geometry/rect';
import { LEAST_OBJECTS } from '../learning/metrics';
import { isHeldOut as isObjectHeldOut } from '../learning/sampling/ground';
import { type Edit, updated } from '../project/edit';
import { positionOf } from '../project/objects';
import type { Project } from '../project/project';
import type { AreaRecord, ImageRecord, ObjectRecord } from '../project/records';

export { LEAST_OBJECTS };

type Ground = ImageRecord | AreaRecord;

/** One in this many is held out unasked. With fewer, every one is needed for training. */
const ONE_IN = 5;

const groundOf = (project: Project): Ground[] => [...project.images(), ...project.all('area')];

const isHeldOut = ({ heldOut }: Ground) => heldOut;

const isForValidation = (ground: Ground) => ground.kind === 'image' && ground.split === 'val';

/** Tiles of one scene, and copies of one image, go together: a score on one would be flattered by training on another. */
const finishedFamilies = (project: Project): Ground[][] =>
  groups(
    groundOf(project).filter(({ finished }) => finished.length),
    (ground) => (ground.kind === 'image' ? familyOf(ground.name) : ground.id),
  ).map(([, members]) => members);

const isPlain = ({ difficult }: ObjectRecord) => !difficult;

function objectsUnder(project: Project, ground: Ground): ObjectRecord[] {
  if (ground.kind === 'image') return project.onImage('object', ground.id);
  return project.onImage('object', ground.imageId).filter((object) => {
    const position = positionOf(project, object);
    return position && rectContains(ground.rect, position);
  });
}

/** Areas may overlap, and an object still counts once. */
const objectsUnderAll = (project: Project, grounds: Ground[]): ObjectRecord[] => [
  ...new Set(grounds.flatMap((ground) => objectsUnder(project, ground))),
];

/** By class, the objects of which training must keep one. A difficult one is no stand-in for a plain one. */
const examplesByClass = (project: Project): Map<string, Set<ObjectRecord>> =>
  rollup(
    project.all('object').filter((object) => !isObjectHeldOut(project, object)),
    (objects) => new Set(objects.some(isPlain) ? objects.filter(isPlain) : objects),
    ({ classId }) => classId,
  );

/** Takes `count` families, evenly spaced. One with the last of a class gives way to the next that can be spared. */
function takeSpare(project: Project, pool: Ground[][], count: number): Ground[] {
  const examples = examplesByClass(project);
  const holdsLastOfClass = (objects: ObjectRecord[]) =>
    groups(objects, ({ classId }) => classId).some(([classId, ofClass]) => {
      const left = examples.get(classId);
      return left && ofClass.filter((object) => left.has(object)).length === left.size;
    });
  const tried = new Set<Ground[]>();
  return range(count).flatMap((i) => {
    const start = Math.floor(((i + 0.5) * pool.length) / count);
    for (let step = 0; tried.size < pool.length; step++) {
      const family = pool[(start + step) % pool.length];
      if (tried.has(family)) continue;
      tried.add(family);
      const objects = objectsUnderAll(project, family);
      if (holdsLastOfClass(objects)) continue;
      for (const object of objects) examples.get(object.classId)?.delete(object);
      return family;
    }
    return [];
  });
}

function chooseShare(project: Project, share: number): Ground[] {
  const families = finishedFamilies(project);
  const free = families.filter((members) => !members.some(isHeldOut));
  const validation = free.filter((members) => members.some(isForValidation));
  const pool = validation.length ? validation : free;
  const wanted = Math.ceil(share * families.length) - (families.length - free.length);
  const count = Math.min(wanted, pool.length, free.length - 1);
  return count > 0 ? takeSpare(project, pool, count) : [];
}

const holdOut = (grounds: Ground[]): Edit => grounds.map((ground) => updated(ground, { heldOut: true }));

/**
 * Holds out about `share` of the finished images and areas, evenly spaced in their order, but never the last one left
 * nor all of a class. They come from an imported val split where there is one.
 */
export const holdOutShare = (project: Project, share: number): Edit => holdOut(chooseShare(project, share));

/** Holds some finished ground out unasked, unless some is already or it would give no score. */
export function holdOutForScore(project: Project): Edit {
  if (groundOf(project).some(isHeldOut) || finishedFamilies(project).length < ONE_IN) return [];
  const chosen = chooseShare(project, 1 / ONE_IN);
  return objectsUnderAll(project, chosen).filter(isPlain).length < LEAST_OBJECTS ? [] : holdOut(chosen);
}
