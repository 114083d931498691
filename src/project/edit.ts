import { nanoid } from 'nanoid';
import type { ProjectRecord } from './records';

/** One record added (no `before`), replaced, or removed (no `after`). Records are never changed in place. */
export interface Change {
  before?: ProjectRecord;
  after?: ProjectRecord;
}

/** The one form of every alteration. The same list drives undo, saving and the spatial index. */
export type Edit = readonly Change[];

/** Random, so that ids made on two machines do not clash when their archives are merged. */
export const newId = (): string => nanoid(14);

export const added = (after: ProjectRecord): Change => ({ after });

export const removed = (before: ProjectRecord): Change => ({ before });

export const updated = <R extends ProjectRecord>(before: R, fields: Partial<R>): Change => ({
  before,
  after: { ...before, ...fields },
});

export const subjectOf = ({ before, after }: Change): ProjectRecord => (after ?? before) as ProjectRecord;

export const reversed = (edit: Edit): Edit =>
  edit.map(({ before, after }) => ({ before: after, after: before })).reverse();

/** The same outcome with one change per record. */
export function squashed(edit: Edit): Edit {
  const net = new Map<string, Change>();
  for (const change of edit) {
    const { kind, id } = subjectOf(change);
    const key = `${kind}/${id}`;
    net.set(key, { before: (net.get(key) ?? change).before, after: change.after });
  }
  return [...net.values()].filter(({ before, after }) => before !== after);
}
