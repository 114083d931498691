import type { Box } from '../geometry/box';
import { added, type Change, type Edit, removed, updated } from './edit';
import type { Project } from './project';
import type { MachineRecord, ObjectRecord, SuggestionRecord } from './records';

/** Whether a suggestion is shown, counted and exported. `minScores` is by class id. */
export const isOffered = (suggestion: SuggestionRecord, minScores: ReadonlyMap<string, number>): boolean =>
  !suggestion.rejected && suggestion.score >= (minScores.get(suggestion.classId) ?? 0);

/** The object that a suggestion becomes. It keeps the id. */
export const objectFrom = (project: Project, { id, imageId, classId }: SuggestionRecord): ObjectRecord => ({
  kind: 'object',
  id,
  order: project.nextOrder(),
  imageId,
  classId,
  accepted: true,
});

export const detectorBox = (id: string, { box, score }: { box: Box; score: number }): MachineRecord => ({
  kind: 'machine',
  id,
  box,
  source: 'detector',
  doubt: 1 - score,
});

/** The box stays the detector's: accepting it does not make it the user's. */
export const acceptSuggestion = (project: Project, suggestion: SuggestionRecord): Edit => [
  removed(suggestion),
  added(detectorBox(suggestion.id, suggestion)),
  added(objectFrom(project, suggestion)),
];

export const rejectSuggestion = (suggestion: SuggestionRecord): Change => updated(suggestion, { rejected: true });
