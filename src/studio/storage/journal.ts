/**
 * A project's records on disk, as pages of changes in the order they were made. Saving appends a page, so its cost is
 * the edit's size. One row per record would do that too, but browsers write only some thousands of rows a second.
 */
import { type Change, subjectOf } from '../../project/edit';
import { database, type JournalLine, keysOf, transact, type Writing } from './database';

const LINES_PER_PAGE = 2000;

export const keyOfLine = ({ kind, id }: JournalLine): string => `${kind}/${id}`;

export function lineOf(change: Change): JournalLine {
  const { kind, id } = subjectOf(change);
  return change.after ?? { kind, id, gone: true };
}

async function addPages(transaction: Writing<'journal'>, projectId: string, lines: readonly JournalLine[]) {
  const store = transaction.objectStore('journal');
  const last = await store.openKeyCursor(keysOf(projectId), 'prev');
  let page = last?.key[1] ?? 0;
  for (let start = 0; start < lines.length; start += LINES_PER_PAGE) {
    await store.add(lines.slice(start, start + LINES_PER_PAGE), [projectId, ++page]);
  }
}

export const appendToJournal = (projectId: string, lines: readonly JournalLine[]): Promise<void> =>
  transact(['journal'], (transaction) => addPages(transaction, projectId, lines));

export const rewriteJournal = (projectId: string, lines: readonly JournalLine[]): Promise<void> =>
  transact(['journal'], async (transaction) => {
    await transaction.objectStore('journal').delete(keysOf(projectId));
    await addPages(transaction, projectId, lines);
  });

/** The records that the journal ends with, not yet validated, and whether rewriting it would make it much shorter. */
export async function readJournal(projectId: string): Promise<{ records: unknown[]; wasteful: boolean }> {
  const pages = await (await database()).getAll('journal', keysOf(projectId));
  const lines = pages.flat();
  const latest = new Map<string, JournalLine>();
  for (const line of lines) {
    if ('gone' in line) latest.delete(keyOfLine(line));
    else latest.set(keyOfLine(line), line);
  }
  const wasteful = lines.length > 2 * latest.size + LINES_PER_PAGE || pages.length > LINES_PER_PAGE;
  return { records: [...latest.values()], wasteful };
}
