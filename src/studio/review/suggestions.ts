/** From a detector's findings to suggestions, which never repeat what the user has already ruled on. */
import { type Box, centreOf } from '../../geometry/box';
import { type Rect, rectContains } from '../../geometry/rect';
import { added, type Edit, newId, removed } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { type Mark, markOf, marksOn, matcherFor } from './matching';

/** A detection whose class has been looked up in the project. */
export interface Finding {
  classId: string;
  box: Box;
  score: number;
}

const rejectedOn = (project: Project, imageId: string): Mark[] =>
  project
    .onImage('suggestion', imageId)
    .filter(({ rejected }) => rejected)
    .map(({ id, classId, box }) => ({ id, classId, box, position: centreOf(box) }));

export function suggest(project: Project, imageId: string, findings: readonly Finding[]): Edit {
  const known = matcherFor([...marksOn(project, imageId), ...rejectedOn(project, imageId)]);
  return findings
    .filter((finding) => !known(finding).length)
    .map((finding) => added({ kind: 'suggestion', id: newId(), imageId, ...finding }));
}

/** Clears the open suggestions from ground that is about to be searched again. */
export const withdrawSuggestions = (project: Project, imageId: string, area?: Rect): Edit =>
  project
    .onImage('suggestion', imageId)
    .filter(({ rejected, box }) => !rejected && (!area || rectContains(area, centreOf(box))))
    .map(removed);

/** Clears the open suggestions for objects of one image that were labelled after the detector ran. */
export function withdrawDuplicates(project: Project, imageId: string, objects: readonly ObjectRecord[]): Edit {
  const labelled = matcherFor(objects.flatMap((object) => markOf(project, object) ?? []));
  return project
    .onImage('suggestion', imageId)
    .filter((suggestion) => !suggestion.rejected && labelled(suggestion).length)
    .map(removed);
}
