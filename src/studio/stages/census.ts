/** The counts that say what is ready and what is missing. */
import { type Edit, subjectOf } from '../../project/edit';
import { wantsMachineBox } from '../../project/objects';
import type { Project } from '../../project/project';
import type { ProjectRecord } from '../../project/records';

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

type Tallied = Exclude<keyof Census, 'classes' | 'images' | 'objects'>;

function stateOfObject(project: Project, id: string): Tallied | undefined {
  const object = project.get('object', id);
  if (!object) return undefined;
  if (!wantsMachineBox(object)) return object.box ? 'drawn' : 'accepted';
  const source = project.get('machine', id)?.source;
  return source ? (source === 'guess' ? 'guessed' : 'learnt') : 'boxless';
}

function stateOf(project: Project, { kind, id }: ProjectRecord): Tallied | undefined {
  if (kind !== 'image' && kind !== 'area') return stateOfObject(project, id);
  const ground = project.get(kind, id);
  return ground?.heldOut ? 'heldOut' : ground?.finished.length ? 'finished' : undefined;
}

/** A census that is kept up to date at the cost of each edit's own size. */
export class Tally {
  private readonly counts = { drawn: 0, accepted: 0, learnt: 0, guessed: 0, boxless: 0, finished: 0, heldOut: 0 };
  /** What each record was last counted as. An object shares its id with its machine box. */
  private readonly states = new Map<string, Tallied | undefined>();

  constructor(private readonly project: Project) {
    for (const kind of ['image', 'area', 'object'] as const)
      for (const record of project.all(kind)) this.recount(record);
  }

  follow(edit: Edit): void {
    for (const change of edit) this.recount(subjectOf(change));
  }

  census(): Census {
    const { project, counts } = this;
    return {
      classes: project.count('class'),
      images: project.count('image'),
      objects: project.count('object'),
      ...counts,
    };
  }

  private recount(record: ProjectRecord): void {
    if (record.kind === 'class' || record.kind === 'suggestion') return;
    const key = record.kind === 'image' || record.kind === 'area' ? `${record.kind}/${record.id}` : record.id;
    const [before, now] = [this.states.get(key), stateOf(this.project, record)];
    if (before) this.counts[before]--;
    if (now) this.counts[now]++;
    this.states.set(key, now);
  }
}

export const unreviewed = ({ learnt, guessed, boxless }: Census): number => learnt + guessed + boxless;

/** What keeps a kind of training from starting, in the user's words. */
export function missingFor(job: 'label' | 'train', census: Census): string | undefined {
  if (!census.objects) return 'Click some objects first: once each, near the middle.';
  if (job === 'label')
    return unreviewed(census)
      ? undefined
      : 'Every object has a box that you drew or accepted, so there is nothing to learn.';
  if (!census.finished)
    return 'Finish some ground first: mark every object on an image and press F, or on a part of one and draw an area round it (G).';
}
