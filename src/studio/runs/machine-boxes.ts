import { added, type Edit } from '../../project/edit';
import { wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { MachineRecord, ObjectRecord } from '../../project/records';

/** Whether a machine would be asked the same about both. Records are never changed in place, so identity tells. */
export const isSameQuestion = (a: ObjectRecord, b: ObjectRecord): boolean =>
  a.click === b.click && a.upright === b.upright;

/** Stores the boxes that are still wanted: the user may have moved, fixed or accepted an object since it was `asked` about. */
export const storeBoxes = (
  project: Project,
  boxes: readonly MachineRecord[],
  asked: ReadonlyMap<string, ObjectRecord>,
): Edit =>
  boxes
    .filter(({ id }) => {
      const [then, now] = [asked.get(id), project.get('object', id)];
      return then && now && wantsMachineBox(now) && isSameQuestion(then, now);
    })
    .map(added);

export const byId = <R extends { id: string }>(records: readonly R[]): Map<string, R> =>
  new Map(records.map((record) => [record.id, record]));
