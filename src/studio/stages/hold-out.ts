import { type Edit, updated } from '../../project/edit';
import type { Project } from '../../project/project';

/** One in this many finished images and areas is held out. With fewer, every one is needed for training. */
const ONE_IN = 5;

/** Holds some finished ground out, evenly through the project, unless the user already has. */
export function holdOutSome(project: Project): Edit {
  const ground = [...project.images(), ...project.all('area')];
  if (ground.some(({ heldOut }) => heldOut)) return [];
  const finished = ground.filter(({ finished }) => finished.length);
  const imported = finished.filter((part) => part.kind === 'image' && part.split && part.split !== 'train');
  const chosen =
    imported.length && imported.length < finished.length
      ? imported
      : finished.filter((_, i) => i % ONE_IN === ONE_IN - 1);
  return chosen.map((part) => updated(part, { heldOut: true }));
}
