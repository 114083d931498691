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

export const currentHistory = (): History => useSession.getState().history;

/** Makes an edit of the user's: one undo step, unless a gesture is open. */
export const commit = (edit: Edit): void => currentHistory().commit(edit);

/** Something read from the open project. `read` runs after every edit, so it must be quick and make no new object. */
export function useProjectValue<T>(read: (project: Project) => T): T {
  const project = useSession((session) => session.project);
  const subscribe = useCallback((notify: () => void) => project.subscribe(notify), [project]);
  return useSyncExternalStore(subscribe, () => read(project));
}

/** The open project, with a number that changes, and renders again, whenever a record of one of these kinds does. */
export function useProject(...kinds: RecordKind[]): [project: Project, revision: number] {
  const revision = useProjectValue((project) => kinds.reduce((sum, kind) => sum + project.revision(kind), 0));
  return [useSession((session) => session.project), revision];
}
