/** Where the user is and what they hold. None of it is part of the project or of undo. */
import { create } from 'zustand';
import type { ImageRecord } from '../project/records';
import { currentProject } from './session';

export const STAGES = ['click', 'learn', 'review', 'train', 'export'] as const;
export type Stage = (typeof STAGES)[number];

export type ToolName = 'select' | 'click' | 'box' | 'upright' | 'area';

export interface Workspace {
  stage: Stage;
  /** Whether a stage's view has taken the canvas's place. */
  covered: boolean;
  tool: ToolName;
  imageId?: string;
  /** The class that new objects get. */
  classId?: string;
  /** Ids of objects, suggestions or an area on the open image. */
  selection: ReadonlySet<string>;
  hiddenClasses: ReadonlySet<string>;
  /** By class id: suggestions that score less are not shown, counted or exported. */
  minScores: ReadonlyMap<string, number>;
}

export const useWorkspace = create<Workspace>(() => ({
  stage: 'click',
  covered: false,
  tool: 'click',
  selection: new Set(),
  hiddenClasses: new Set(),
  minScores: new Map(),
}));

export const currentImage = (): ImageRecord | undefined =>
  currentProject().get('image', useWorkspace.getState().imageId ?? '');

export function openImage(imageId: string | undefined): void {
  if (imageId !== useWorkspace.getState().imageId) useWorkspace.setState({ imageId, selection: new Set() });
}

export const select = (ids: Iterable<string>): void => useWorkspace.setState({ selection: new Set(ids) });
