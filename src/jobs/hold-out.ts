import { range } from 'd3-array';
import { type Edit, updated } from '../project/edit';
import type { Project } from '../project/project';

/** Holds out about `share` of the finished images and areas, evenly spaced in their order, and never the last one left. */
export function holdOutShare(project: Project, share: number): Edit {
  const finished = [...project.images(), ...project.all('area')].filter((ground) => ground.finished.length);
  const free = finished.filter((ground) => !ground.heldOut);
  const wanted = Math.ceil(share * finished.length) - (finished.length - free.length);
  const count = Math.max(0, Math.min(wanted, free.length - 1));
  return range(count).map((i) => updated(free[Math.floor(((i + 0.5) * free.length) / count)], { heldOut: true }));
}
