import type { Edit } from '../project/edit';
import type { Project } from '../project/project';
import { type Session, useSession } from './session';

/** Calls `open` for the project that is open now and for each one opened later. `closed` aborts when it is left. */
export function forEachProject(open: (project: Project, closed: AbortSignal) => void): void {
  let closer = new AbortController();
  const follow = ({ id, project }: Session) => {
    closer.abort();
    closer = new AbortController();
    if (id) open(project, closer.signal);
  };
  follow(useSession.getState());
  useSession.subscribe(follow);
}

/** Follows a project's edits until it is closed. */
export const followEdits = (project: Project, closed: AbortSignal, listener: (edit: Edit) => void): void =>
  closed.addEventListener('abort', project.subscribe(listener));
