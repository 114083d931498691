/** Where the user is and what they hold. None of it is part of the project or of undo. */
import { create } from 'zustand';

export const STAGES = ['click', 'learn', 'review', 'train', 'export'] as const;
export type Stage = (typeof STAGES)[number];

export interface Workspace {
  stage: Stage;
  imageId?: string;
  /** The class that new objects get. */
  classId?: string;
  /** Ids of objects on the open image. */
  selection: ReadonlySet<string>;
  hiddenClasses: ReadonlySet<string>;
  /** By class id: suggestions that score less are not shown, counted or exported. */
  minScores: ReadonlyMap<string, number>;
}

export const useWorkspace = create<Workspace>(() => ({
  stage: 'click',
  selection: new Set(),
  hiddenClasses: new Set(),
  minScores: new Map(),
}));
