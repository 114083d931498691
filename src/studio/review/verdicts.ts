/** What the user can say about an entry, as edits. Each works on the record as it is now. */
import type { Box } from '../../geometry/box';
import { added, type Edit, removed, updated } from '../../project/edit';
import { boxOf, setBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';
import { acceptSuggestion, detectorBox, objectFrom, rejectSuggestion } from '../../project/suggestions';
import { type Dispute, isOverruled, stillStands } from './disputes';
import type { Entry } from './queue';

export type Verdict = 'accepted' | 'fixed' | 'rejected' | 'changed' | 'kept';

export interface Standing {
  classId: string;
  box: Box;
  /** Nothing while it still waits for one. */
  verdict?: Verdict;
}

/** An accepted suggestion becomes an object with the same id. */
const recordOf = (project: Project, { id }: Entry) => project.get('object', id) ?? project.get('suggestion', id);

export function standingOf(project: Project, entry: Entry): Standing {
  const record = recordOf(project, entry);
  if (!record) return { classId: entry.classId, box: entry.box, verdict: entry.dispute ? 'changed' : 'rejected' };
  const { classId } = record;
  if (record.kind === 'suggestion')
    return { classId, box: record.box, verdict: record.rejected ? 'rejected' : undefined };
  const box = boxOf(project, record)?.box ?? entry.box;
  if (entry.dispute) {
    if (!stillStands(project, entry.dispute)) return { classId, box, verdict: 'changed' };
    return { classId, box, verdict: isOverruled(record, entry.dispute) ? 'kept' : undefined };
  }
  return { classId, box, verdict: record.box ? 'fixed' : record.accepted ? 'accepted' : undefined };
}

function concede(object: ObjectRecord, { fault, finding }: Dispute): Edit {
  if (fault === 'doubled') return [removed(object)];
  if (fault === 'wrong class') return [updated(object, { classId: finding.classId })];
  const { box, ...boxless } = object;
  return [added(detectorBox(object.id, finding)), { before: object, after: { ...boxless, accepted: true } }];
}

const overruling = (object: ObjectRecord, dispute: Dispute | undefined): ObjectRecord =>
  !dispute || isOverruled(object, dispute)
    ? object
    : { ...object, overruled: [...(object.overruled ?? []), dispute.fault] };

/** To accept a dispute is to side with the detector. */
export function accept(project: Project, entry: Entry): Edit {
  const record = recordOf(project, entry);
  if (!record) return [];
  if (record.kind === 'suggestion') return acceptSuggestion(project, record);
  if (entry.dispute) return stillStands(project, entry.dispute) ? concede(record, entry.dispute) : [];
  return record.box ? [] : [updated(record, { accepted: true })];
}

/** To reject a dispute is to keep the label. */
export function reject(project: Project, entry: Entry): Edit {
  const record = recordOf(project, entry);
  if (!record) return [];
  if (record.kind === 'suggestion') return [rejectSuggestion(record)];
  if (entry.dispute) return [{ before: record, after: overruling(record, entry.dispute) }];
  // A suggestion that was accepted first must not return either.
  return entry.suggestion ? [removed(record), rejectSuggestion(entry.suggestion)] : [removed(record)];
}

export function reclassify(project: Project, entry: Entry, classId: string): Edit {
  const record = recordOf(project, entry);
  return record ? [updated(record, { classId })] : [];
}

export function fix(project: Project, entry: Entry, box: Box, classId: string): Edit {
  const record = recordOf(project, entry);
  if (!record) return [];
  if (record.kind === 'object') return [setBox({ ...overruling(record, entry.dispute), classId }, box)];
  return [removed(record), setBox({ ...objectFrom(project, record), classId }, box)];
}
