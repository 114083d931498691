/** The contact sheet's state, and what its keys do. */
import { create } from 'zustand';
import type { Box } from '../../geometry/box';
import { clamp } from '../../geometry/point';
import { commit, currentProject, useSession } from '../session';
import { useWorkspace } from '../workspace';
import { allDisputes } from './dispute-store';
import { disputeQueue, type Entry, machineBoxQueue, mostDoubtfulFirst, type Pile, suggestionQueue } from './queue';
import { accept, fix, reclassify, reject, standingOf } from './verdicts';

interface Sheet {
  pile: Pile;
  /** Without one, every class is shown. */
  classId?: string;
  /** Entries keep their place after a verdict, so that nothing shifts under the eye. */
  entries: readonly Entry[];
  cursor: number;
  columns: number;
  pageSize: number;
  /** Held apart from `entries`, which a machine's delivery may deal again while the fix is open. */
  fixing?: Entry;
}

export const useSheet = create<Sheet>(() => ({
  pile: 'boxes',
  entries: [],
  cursor: 0,
  columns: 1,
  pageSize: 1,
}));

useSession.subscribe(() => useSheet.setState({ entries: [], fixing: undefined }));

export function queueOf(pile: Pile): Entry[] {
  const project = currentProject();
  const { minScores } = useWorkspace.getState();
  if (pile === 'boxes') return machineBoxQueue(project);
  if (pile === 'suggestions') return suggestionQueue(project, minScores);
  return disputeQueue(project, allDisputes(), minScores);
}

// Review opens on a pile that has something in it.
useWorkspace.subscribe(({ stage }, before) => {
  if (stage !== 'review' || before.stage === 'review') return;
  const piles: Pile[] = [useSheet.getState().pile, 'boxes', 'suggestions'];
  useSheet.setState({ pile: piles.find((pile) => queueOf(pile).length) ?? piles[0] });
});

export function dealSheet(): void {
  const { pile, classId: chosen = '' } = useSheet.getState();
  const classId = currentProject().get('class', chosen)?.id;
  const entries = mostDoubtfulFirst(queueOf(pile).filter((entry) => !classId || entry.classId === classId));
  useSheet.setState({ classId, entries, cursor: 0 });
}

const isOpen = (entry: Entry) => !standingOf(currentProject(), entry).verdict;

export const pageStart = ({ cursor, pageSize }: Sheet): number => cursor - (cursor % pageSize);

export const currentEntry = (): Entry | undefined => useSheet.getState().entries[useSheet.getState().cursor];

export function openOnPage(): Entry[] {
  const sheet = useSheet.getState();
  return sheet.entries.slice(pageStart(sheet), pageStart(sheet) + sheet.pageSize).filter(isOpen);
}

export const moveCursor = (by: number): void =>
  useSheet.setState(({ cursor, entries }) => ({ cursor: clamp(cursor + by, 0, Math.max(0, entries.length - 1)) }));

/** To the next entry without a verdict: one of this page if any is left, else a later one. */
function advance(): void {
  const sheet = useSheet.getState();
  const { entries, cursor, pageSize } = sheet;
  const start = pageStart(sheet);
  const stretches = [
    [cursor, start + pageSize],
    [start, entries.length],
  ];
  for (const [from, to] of stretches) {
    for (let at = from; at < Math.min(to, entries.length); at++) {
      if (isOpen(entries[at])) return useSheet.setState({ cursor: at });
    }
  }
}

export function acceptAll(entries: readonly Entry[]): void {
  commit(entries.flatMap((entry) => accept(currentProject(), entry)));
  advance();
}

export function rejectAll(entries: readonly Entry[]): void {
  commit(entries.flatMap((entry) => reject(currentProject(), entry)));
  advance();
}

export const reclassifyAll = (entries: readonly Entry[], classId: string): void =>
  commit(entries.flatMap((entry) => reclassify(currentProject(), entry, classId)));

export function saveFix(entry: Entry, box: Box, classId: string): void {
  commit(fix(currentProject(), entry, box, classId));
  useSheet.setState({ fixing: undefined });
  advance();
}
