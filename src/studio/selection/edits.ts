/** What can be done to the marks that are selected. Each call is one edit. */
import { boundsOf, type Box, centreOf, fromBoxFrame } from '../../geometry/box';
import { intersectRects, wholeRect } from '../../geometry/rect';
import { added, type Edit, newId, removed, updated } from '../../project/edit';
import { setBox } from '../../project/objects';
import type { ObjectRecord } from '../../project/records';
import { acceptSuggestion, objectFrom, rejectSuggestion } from '../../project/suggestions';
import { type Mark, markOf } from '../canvas/marks';
import { commit, currentProject } from '../session';
import { select, useWorkspace } from '../workspace';

export const selectedMarks = (): Mark[] =>
  [...useWorkspace.getState().selection].flatMap((id) => markOf(currentProject(), id) ?? []);

/** The selected mark, when there is just one. */
export const soleMark = (): Mark | undefined =>
  useWorkspace.getState().selection.size === 1 ? selectedMarks().at(0) : undefined;

const editEach = (edit: (mark: Mark) => Edit): void => commit(selectedMarks().flatMap(edit));

/** A machine's box or a suggestion becomes the user's box. So does an upright box, once it is turned. */
function withShape({ record, look }: Mark, box: Box): Edit {
  if (record.kind === 'area') {
    const image = currentProject().get('image', record.imageId);
    const rect = image && intersectRects(boundsOf(box), wholeRect(image));
    return rect ? [updated(record, { rect })] : [];
  }
  if (record.kind === 'suggestion') return [removed(record), setBox(objectFrom(currentProject(), record), box)];
  if (look === 'click') return [updated(record, { click: centreOf(box) })];
  const upright = look === 'user' && !record.box && box.angle === 0;
  return [upright ? updated(record, { upright: boundsOf(box) }) : setBox(record, box)];
}

export const reshape = (marks: readonly Mark[], shape: (box: Box) => Box): void =>
  commit(marks.flatMap((mark) => withShape(mark, shape(mark.box))));

/** A suggestion is rejected instead, so that it never returns. */
export const deleteSelection = (): void =>
  editEach(({ record }) => [record.kind === 'suggestion' ? rejectSuggestion(record) : removed(record)]);

export const acceptSelection = (): void =>
  editEach(({ record, look }) => {
    if (record.kind === 'suggestion') return acceptSuggestion(currentProject(), record);
    return record.kind === 'object' && look === 'machine' ? [updated(record, { accepted: true })] : [];
  });

export const reclassifySelection = (classId: string): void =>
  editEach(({ record }) =>
    record.kind === 'area' || record.classId === classId ? [] : [updated(record, { classId })],
  );

const selectedObjects = (): ObjectRecord[] =>
  selectedMarks().flatMap(({ record }) => (record.kind === 'object' ? [record] : []));

export function toggleDifficult(): void {
  const objects = selectedObjects();
  const difficult = !objects.every((object) => object.difficult);
  commit(objects.map((object) => updated(object, { difficult })));
}

/** In image pixels. */
const COPY_GAP = 2;

/** Each copy lies alongside its original, as the next of a row of parked cars does. The copies are selected. */
export function duplicateSelection(): void {
  const project = currentProject();
  const copies = selectedMarks().flatMap(({ record, look, box }): ObjectRecord[] => {
    if (record.kind === 'area') return [];
    const at = fromBoxFrame(box, box.w < box.h ? { x: box.w + COPY_GAP, y: 0 } : { x: 0, y: box.h + COPY_GAP });
    const shape = look === 'click' ? { click: at } : { box: { ...box, cx: at.x, cy: at.y } };
    const { imageId, classId } = record;
    return [{ kind: 'object', id: newId(), order: project.nextOrder(), imageId, classId, ...shape }];
  });
  commit(copies.map(added));
  select(copies.map(({ id }) => id));
}
