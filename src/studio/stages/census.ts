/** The counts that say what is ready and what is missing. */

import { wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ObjectRecord } from '../../project/records';

export interface Census {
  classes: number;
  images: number;
  objects: number;
  /** Every object is counted under one of these five. */
  drawn: number;
  accepted: number;
  learnt: number;
  guessed: number;
  boxless: number;
  /** Images and areas. Held-out ones are not among the finished. */
  finished: number;
  heldOut: number;
}

function stateOf(project: Project, object: ObjectRecord) {
  if (!wantsMachineBox(object)) return object.box ? 'drawn' : 'accepted';
  const source = project.get('machine', object.id)?.source;
  return source ? (source === 'guess' ? 'guessed' : 'learnt') : 'boxless';
}

export function takeCensus(project: Project): Census {
  const boxes = { drawn: 0, accepted: 0, learnt: 0, guessed: 0, boxless: 0 };
  for (const object of project.all('object')) boxes[stateOf(project, object)]++;
  const ground = [...project.all('image'), ...project.all('area')];
  return {
    classes: project.count('class'),
    images: project.count('image'),
    objects: project.count('object'),
    ...boxes,
    finished: ground.filter(({ finished, heldOut }) => finished.length && !heldOut).length,
    heldOut: ground.filter(({ heldOut }) => heldOut).length,
  };
}

export const unreviewed = ({ learnt, guessed, boxless }: Census): number => learnt + guessed + boxless;

/** What keeps a kind of training from starting, in the user's words. */
export function missingFor(job: 'label' | 'train', census: Census): string | undefined {
  if (!census.objects) return 'Click some objects first: once each, near the middle.';
  if (job === 'label')
    return unreviewed(census)
      ? undefined
      : 'Every object has a box that you drew or accepted, so there is nothing to learn.';
  if (!census.finished) return 'Finish at least one image or area: mark every object in it, and then say so.';
}
