/** The ground that starting to train holds out unasked. */
import { groups, rollup } from 'd3-array';
import { familyOf } from '../../formats/export/splits';
import { rectContains } from '../../geometry/rect';
import { holdOutSome } from '../../jobs/hold-out';
import { type Change, type Edit, subjectOf } from '../../project/edit';
import { positionOf } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';

/** With fewer held-out objects, training gives no score. */
export const OBJECTS_FOR_A_SCORE = 10;

function objectsUnder(project: Project, change: Change): ObjectRecord[] {
  const ground = subjectOf(change);
  if (ground.kind !== 'area') return project.onImage('object', ground.id);
  return project.onImage('object', ground.imageId).filter((object) => {
    const position = positionOf(project, object);
    return position && rectContains(ground.rect, position);
  });
}

function familyOfChange(change: Change): string {
  const ground = subjectOf(change);
  return ground.kind === 'image' ? familyOf(ground.name) : ground.id;
}

/** As `holdOutSome`, but it leaves every class something to learn from, and takes nothing that would give no score. */
export function holdOutForScore(project: Project): Edit {
  const objectsOf = (edit: Edit) => [...new Set(edit.flatMap((change) => objectsUnder(project, change)))];
  const proposed = holdOutSome(project);
  const taken = rollup(
    objectsOf(proposed),
    ({ length }) => length,
    ({ classId }) => classId,
  );
  const isNeeded = ({ classId }: ObjectRecord) => taken.get(classId) === project.countOfClass(classId);
  const spare = groups(proposed, familyOfChange).flatMap(([, family]) =>
    objectsOf(family).some(isNeeded) ? [] : family,
  );
  return objectsOf(spare).filter(({ difficult }) => !difficult).length < OBJECTS_FOR_A_SCORE ? [] : spare;
}
