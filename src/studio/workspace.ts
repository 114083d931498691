/** Where the user is and what they hold. None of it is part of the project or of undo. */
import { useCallback, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Edit } from '../project/edit';
import type { Project } from '../project/project';
import type { ImageRecord } from '../project/records';
import { currentProject, useSession } from './session';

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

/** As `useProjectValue`, for what also depends on the workspace or on undo. */
export function useStudioValue<T>(read: () => T): T {
  const { project, history } = useSession();
  const subscribe = useCallback(
    (notify: () => void) => {
      const stops = [project.subscribe(notify), history.subscribe(notify), useWorkspace.subscribe(notify)];
      return () => stops.forEach((stop) => stop());
    },
    [project, history],
  );
  return useSyncExternalStore(subscribe, read);
}

export const currentImage = (): ImageRecord | undefined =>
  currentProject().get('image', useWorkspace.getState().imageId ?? '');

export function openImage(imageId: string | undefined): void {
  if (imageId !== useWorkspace.getState().imageId) useWorkspace.setState({ imageId, selection: new Set() });
}

export const select = (ids: Iterable<string>): void => useWorkspace.setState({ selection: new Set(ids) });

/** The first image, or the neighbour of the open one if `edit` removed it. */
function imageToOpen(project: Project, edit: Edit): ImageRecord | undefined {
  const closed = edit.find(({ before }) => before?.id === useWorkspace.getState().imageId)?.before;
  const images = project.images();
  return closed?.kind === 'image' ? (images.find(({ order }) => order > closed.order) ?? images.at(-1)) : images.at(0);
}

/** Lets go of whatever an edit removed, and takes up an image and a class when none is held. */
function keepUp(project: Project, edit: Edit): void {
  if (!currentImage()) openImage(imageToOpen(project, edit)?.id);
  const { classId = '', selection } = useWorkspace.getState();
  if (!project.get('class', classId)) useWorkspace.setState({ classId: project.classes().at(0)?.id });
  const remains = (id: string) => {
    const suggestion = project.get('suggestion', id);
    return suggestion ? !suggestion.rejected : (project.get('object', id) ?? project.get('area', id));
  };
  if (edit.some(({ before }) => before && selection.has(before.id) && !remains(before.id))) {
    select([...selection].filter(remains));
  }
}

/** From now on, the workspace refers only to what the open project holds. */
export function followProject(): void {
  let stop: (() => void) | undefined;
  useSession.subscribe(({ project }) => {
    stop?.();
    stop = project.subscribe((edit) => keepUp(project, edit));
    useWorkspace.setState({
      stage: 'click',
      tool: 'click',
      selection: new Set(),
      hiddenClasses: new Set(),
      minScores: new Map(),
    });
    keepUp(project, []);
  });
}
