/** From findings to an edit, given the user's answers. */
import { newClass } from '../../project/classes';
import { added, type Edit, squashed, updated } from '../../project/edit';
import { isScene } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import type { Batch, Findings } from './findings';
import { markGround, restoreGround } from './ground';
import { mergeEntries } from './merge';

export interface Answers {
  /** `labelled`: every image that the files label. `as exported`: only what their sidecar says was finished. */
  finish: 'labelled' | 'as exported' | 'nothing';
  /** Boxes with no angle are only hulls, inside which a labeller is to find the oriented box. */
  uprightAreHints: boolean;
}

export const hasUnstatedUpright = ({ batches }: Findings): boolean =>
  batches.some(({ entries }) => entries.some(({ upright }) => upright === 'unstated'));

/** Where someone turned some boxes, they left the others upright on purpose. */
export const uprightLookLikeHints = ({ batches }: Findings): boolean =>
  batches.every(({ entries }) => entries.every(({ box, upright }) => !box || upright));

/** Adds the classes that the project lacks. */
export function addClasses(project: Project, names: readonly string[]): Edit {
  const known = new Set(project.all('class').map(({ name }) => name));
  return project.apply(names.filter((name) => !known.has(name)).map((name, i) => added(newClass(project, name, i))));
}

/** Applies the findings to the project, and returns the edit that was made. Doing so again changes nothing. */
export function applyFindings(project: Project, { classNames, batches }: Findings, answers: Answers): Edit {
  const edits = [addClasses(project, classNames)];
  const ids = new Map(project.all('class').map(({ name, id }) => [name, id]));
  const idOf = (name: string) => ids.get(name) as string;
  const everyClass = [...ids.values()];

  function groundEdits(batch: Batch): ((image: ImageRecord) => Edit)[] {
    const { split, labelsImage } = batch;
    return [
      (image) => (split && !image.split ? [updated(image, { split })] : []),
      (image) => (answers.finish === 'nothing' ? [] : restoreGround(project, image, batch, idOf)),
      (image) => (answers.finish === 'labelled' && labelsImage && !isScene(image) ? markGround(image, everyClass) : []),
    ];
  }

  for (const batch of batches) {
    const arrivals = batch.entries.map((entry) => ({
      ...entry,
      className: idOf(entry.className),
      upright: entry.upright === 'unstated' ? answers.uprightAreHints : entry.upright,
    }));
    edits.push(mergeEntries(project, batch.imageId, arrivals));
    for (const edit of groundEdits(batch))
      edits.push(project.apply(edit(project.get('image', batch.imageId) as ImageRecord)));
  }
  return squashed(edits.flat());
}
