/** Which finished ground to keep out of training, for a score. */
import { groups, range } from 'd3-array';
import { familyOf } from '../formats/export/splits';
import { type Edit, updated } from '../project/edit';
import type { Project } from '../project/project';
import type { AreaRecord, ImageRecord } from '../project/records';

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

/**
 * Holds out about `share` of the finished images and areas, evenly spaced in their order, and never the last one left.
 * They come from an imported val split where there is one.
 */
export function holdOutShare(project: Project, share: number): Edit {
  const families = finishedFamilies(project);
  const free = families.filter((members) => !members.some(isHeldOut));
  const validation = free.filter((members) => members.some(isForValidation));
  const pool = validation.length ? validation : free;
  const wanted = Math.ceil(share * families.length) - (families.length - free.length);
  const count = Math.max(0, Math.min(wanted, pool.length, free.length - 1));
  return range(count)
    .flatMap((i) => pool[Math.floor(((i + 0.5) * pool.length) / count)])
    .map((ground) => updated(ground, { heldOut: true }));
}

/** Holds some finished ground out, unless some is already. */
export const holdOutSome = (project: Project): Edit =>
  groundOf(project).some(isHeldOut) || finishedFamilies(project).length < ONE_IN
    ? []
    : holdOutShare(project, 1 / ONE_IN);
