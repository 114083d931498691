import type { Project } from '../../project/project';
import type { PastRun } from './models';

/** The project's class for each name that a model knows: the one it was trained on, even if renamed, else its namesake. */
export function classIdsOf(
  project: Project,
  { info, classIds }: Pick<PastRun, 'info' | 'classIds'>,
): Map<string, string> {
  const namesakes = new Map(project.all('class').map(({ id, name }) => [name, id]));
  return new Map(
    info.classNames.flatMap((name, i) => {
      const id = project.get('class', classIds?.[i] ?? '')?.id ?? namesakes.get(name);
      return id ? [[name, id]] : [];
    }),
  );
}
