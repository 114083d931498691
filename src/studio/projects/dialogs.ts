import { create } from 'zustand';
import type { OpenedArchive } from '../../formats/archive/archive';
import type { MergePlan } from '../../formats/archive/merge';
import { useAccess } from '../storage/open-project';

export type ProjectDialog =
  | { kind: 'none' | 'projects' | 'rename' | 'save archive' }
  | { kind: 'merge'; archive: OpenedArchive; plan: MergePlan }
  | { kind: 'working'; activity: string; share?: number };

export const useProjectDialog = create<ProjectDialog>(() => ({ kind: 'none' }));

export const showDialog = (dialog: ProjectDialog): void => useProjectDialog.setState(dialog, true);

export const closeDialog = (): void => showDialog({ kind: 'none' });

// What a dialog was about to do to a project is void once another tab has it.
useAccess.subscribe(({ state }) => state === 'elsewhere' && closeDialog());

/** Covers the studio while `work` runs, so that the project cannot change or close under it. */
export async function whileWorking<T>(activity: string, work: () => Promise<T>): Promise<T> {
  showDialog({ kind: 'working', activity });
  try {
    return await work();
  } finally {
    closeDialog();
  }
}
