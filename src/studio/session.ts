/** The open project, and the two ways to change it. */
import { useCallback, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { Edit } from '../project/edit';
import { History } from '../project/history';
import { Project } from '../project/project';
import type { RecordKind } from '../project/records';

export interface Session {
  /** The project's key in storage. */
  id: string;
  project: Project;
  history: History;
}

const newSession = (id: string, project: Project): Session => ({ id, project, history: new History(project) });

export const useSession = create<Session>(() => newSession('', new Project()));

export const startSession = (id: string, project: Project): void => useSession.setState(newSession(id, project));

export const currentProject = (): Project => useSession.getState().project;

/** Makes an edit of the user's: one undo step, unless a gesture is open. */
export const commit = (edit: Edit): void => useSession.getState().history.commit(edit);

/** The open project, with a number that changes, and renders again, whenever a record of one of these kinds does. */
export function useProject(...kinds: RecordKind[]): [project: Project, revision: number] {
  const project = useSession((session) => session.project);
  const subscribe = useCallback((notify: () => void) => project.subscribe(notify), [project]);
  return [project, useSyncExternalStore(subscribe, () => kinds.reduce((sum, kind) => sum + project.revision(kind), 0))];
}
