import { holdOutShare } from '../../jobs/hold-out';
import type { Edit } from '../../project/edit';
import type { Project } from '../../project/project';

/** One in this many finished images and areas is held out. With fewer, every one is needed for training. */
const ONE_IN = 5;

/** Holds some finished ground out for a score, unless some is already. */
export function holdOutSome(project: Project): Edit {
  const ground = [...project.all('image'), ...project.all('area')];
  const enough = ground.filter(({ finished }) => finished.length).length >= ONE_IN;
  return enough && !ground.some(({ heldOut }) => heldOut) ? holdOutShare(project, 1 / ONE_IN) : [];
}
