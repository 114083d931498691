/** From a detector's findings to suggestions, which never repeat what the user has already ruled on. */
import { type Box, centreOf } from '../../geometry/box';
import { type Rect, rectContains } from '../../geometry/rect';
import { added, type Edit, newId, removed } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ObjectRecord, SuggestionRecord } from '../../project/records';
import { type Mark, markOf, matcherFor, overlapWith, surroundingsOf } from './matching';

/** A detection whose class has been looked up in the project. */
export interface Finding {
  classId: string;
  box: Box;
  score: number;
}

/** The same finding made again, perhaps by another backend, which rounds differently. */
const REPEAT_IOU = 0.95;

const marksOf = (suggestions: readonly SuggestionRecord[], wasRejected: boolean): Mark[] =>
  suggestions
    .filter(({ rejected = false }) => rejected === wasRejected)
    .map(({ id, classId, box }) => ({ id, classId, box, position: centreOf(box) }));

/** Making the same findings twice adds nothing, so a section that was cut short can be searched again. */
export function suggest(project: Project, imageId: string, findings: readonly Finding[]): Edit {
  const { objects, suggestions } = surroundingsOf(project, imageId, findings);
  const known = matcherFor([...objects, ...marksOf(suggestions, true)]);
  const open = matcherFor(marksOf(suggestions, false));
  const isRepeat = (finding: Finding) => open(finding).some((mark) => overlapWith(mark, finding.box) >= REPEAT_IOU);
  return findings
    .filter((finding) => !known(finding).length && !isRepeat(finding))
    .map((finding) => added({ kind: 'suggestion', id: newId(), imageId, ...finding }));
}

/** Clears the open suggestions from ground that is about to be searched again. */
export const withdrawSuggestions = (project: Project, imageId: string, area?: Rect): Edit =>
  project
    .onImage('suggestion', imageId)
    .filter(({ rejected, box }) => !rejected && (!area || rectContains(area, centreOf(box))))
    .map(removed);

/** Clears those open suggestions of one image that are for objects which were labelled after the detector ran. */
export function withdrawDuplicates(
  project: Project,
  nearby: readonly SuggestionRecord[],
  objects: readonly ObjectRecord[],
): Edit {
  const labelled = matcherFor(objects.flatMap((object) => markOf(project, object) ?? []));
  return nearby.filter((suggestion) => !suggestion.rejected && labelled(suggestion).length).map(removed);
}
