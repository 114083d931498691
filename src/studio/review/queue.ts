/** What there is to review, in no order until it is dealt. A queue names its records, so it outlasts edits to them. */
import { type Box, centreOf } from '../../geometry/box';
import { rectContains } from '../../geometry/rect';
import { markedGround } from '../../project/ground';
import { boxOf, wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord, SuggestionRecord } from '../../project/records';
import { isOffered } from '../../project/suggestions';
import { type Dispute, isOverruled, stillStands } from './disputes';

export type Pile = 'boxes' | 'suggestions' | 'disputes';

/** An object or a suggestion, as it was when the queue was made. */
export interface Entry {
  id: string;
  imageId: string;
  classId: string;
  box: Box;
  doubt: number;
  /** Why it is here, in a word or two. */
  caption: string;
  dispute?: Dispute;
  suggestion?: SuggestionRecord;
}

export type MinScores = ReadonlyMap<string, number>;

const percent = (share: number) => `${Math.round(100 * share)}%`;

export const mostDoubtfulFirst = (entries: Entry[]): Entry[] => entries.sort((a, b) => b.doubt - a.doubt);

/** The machine box of an object, while it waits for a verdict. */
export const openMachineBox = (project: Project, object: ObjectRecord) =>
  wantsMachineBox(object) ? project.get('machine', object.id) : undefined;

export const machineBoxQueue = (project: Project): Entry[] =>
  project.all('object').flatMap((object) => {
    const machine = openMachineBox(project, object);
    if (!machine) return [];
    const [{ id, imageId, classId }, { box, doubt }] = [object, machine];
    return { id, imageId, classId, box, doubt, caption: `doubt ${percent(doubt)}` };
  });

export const offered = (project: Project, minScores: MinScores): SuggestionRecord[] =>
  project.all('suggestion').filter((suggestion) => isOffered(suggestion, minScores));

function entryFor(suggestion: SuggestionRecord): Entry {
  const { id, imageId, classId, box, score } = suggestion;
  return { id, imageId, classId, box, doubt: 1 - score, caption: `score ${percent(score)}`, suggestion };
}

export const suggestionQueue = (project: Project, minScores: MinScores): Entry[] =>
  offered(project, minScores).map(entryFor);

export function liesOnFinishedGround(project: Project, { imageId, classId, box }: SuggestionRecord): boolean {
  const image = project.get('image', imageId);
  const ground = image ? markedGround(project, image) : [];
  return ground.some(({ finished, rect }) => finished.includes(classId) && rectContains(rect, centreOf(box)));
}

/** The surer the detector is of its own view, the more doubtful the label. */
export function disputeQueue(project: Project, disputes: readonly Dispute[], minScores: MinScores): Entry[] {
  const missed = offered(project, minScores)
    .filter((suggestion) => liesOnFinishedGround(project, suggestion))
    .map((suggestion) => ({ ...entryFor(suggestion), doubt: suggestion.score, caption: 'missed' }));
  return [...missed, ...faultyLabels(project, disputes, minScores)];
}

export const faultyLabels = (project: Project, disputes: readonly Dispute[], minScores: MinScores): Entry[] =>
  disputes.flatMap((dispute) => {
    const { objectId: id, finding, fault } = dispute;
    const object = project.get('object', id);
    if (!object || finding.score < (minScores.get(finding.classId) ?? 0)) return [];
    if (isOverruled(object, dispute) || !stillStands(project, dispute)) return [];
    const caption = fault === 'wrong class' ? `${project.get('class', finding.classId)?.name}?` : fault;
    const box = boxOf(project, object)?.box ?? finding.box;
    return { id, imageId: object.imageId, classId: object.classId, box, doubt: finding.score, caption, dispute };
  });
