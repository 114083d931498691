/** From findings to an edit, given the user's answers. */
import { newClass } from '../../project/classes';
import { added, type Edit, squashed, updated } from '../../project/edit';
import { isScene } from '../../project/ground';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import type { Findings } from './findings';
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

/** Two names that look the same are one class, however their accents are encoded. */
export const classKey = (className: string): string => className.trim().normalize('NFC');

/** Adds the classes that the project lacks. */
export function addClasses(project: Project, names: readonly string[]): Edit {
  const known = new Set(project.all('class').map(({ name }) => classKey(name)));
  const lacking = [...new Set(names.map(classKey))].filter((name) => !known.has(name));
  return project.apply(lacking.map((name, i) => added(newClass(project, name, i))));
}

/** Returns a function that gives the id of a class that the project has. */
export function classFinder(project: Project): (name: string) => string {
  const ids = new Map(
    project.all('class').flatMap(({ name, id }) => [
      [classKey(name), id],
      [name, id],
    ]),
  );
  return (name) => (ids.get(name) ?? ids.get(classKey(name))) as string;
}

/** Applies the findings to the project, and returns the edit that was made. Doing so again changes nothing. */
export function applyFindings(project: Project, { classNames, batches }: Findings, answers: Answers): Edit {
  const edits = [addClasses(project, classNames)];
  const idOf = classFinder(project);
  const everyClass = project.classes().map(({ id }) => id);

  for (const batch of batches) {
    const arrivals = batch.entries.map((entry) => ({
      ...entry,
      className: idOf(entry.className),
      upright: entry.upright === 'unstated' ? answers.uprightAreHints : entry.upright,
    }));
    const { imageId, split, labelsImage } = batch;
    // Each step must see the image as the one before left it.
    const image = () => project.get('image', imageId) as ImageRecord;
    edits.push(mergeEntries(project, imageId, arrivals));
    if (split && !image().split) edits.push(project.apply([updated(image(), { split })]));
    if (answers.finish !== 'nothing') edits.push(project.apply(restoreGround(project, image(), batch, idOf)));
    if (answers.finish === 'labelled' && labelsImage && !isScene(image()))
      edits.push(project.apply(markGround(image(), everyClass)));
  }
  return squashed(edits.flat());
}
