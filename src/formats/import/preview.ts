/** What an import would do, as plain data for the user to look over. */
import { isScene } from '../../project/ground';
import type { Project } from '../../project/project';
import type { Note } from '../notes';
import { applyFindings, hasUnstatedUpright, uprightLookLikeHints } from './apply';
import type { Findings } from './findings';

export interface Preview {
  formats: Map<string, number>;
  found: { boxes: number; clicks: number; suggestions: number; images: number };
  /** How many objects and suggestions would be new. The others are in the project, or join an object that is. */
  fresh: number;
  newClasses: string[];
  /** Those of the project after the import, for all of which an image would be finished. */
  allClasses: string[];
  /** The first of them. */
  matches: { file: string; image: string; marks: number }[];
  /** The images that the import could finish, and the scenes, which it cannot. */
  finishable: number;
  scenes: number;
  /** A sidecar says which ground was finished. */
  groundIsKnown: boolean;
  /** The likelier answer, where there are upright boxes to ask about. */
  uprightAreHints?: boolean;
  notes: Note[];
  faults: string[];
}

const MOST_MATCHES = 200;

/** Tries the import out on `scratch`, a copy of the project. */
export function previewOf(findings: Findings, scratch: Project): Preview {
  const { batches, formats, notes } = findings;
  const entries = batches.flatMap((batch) => batch.entries);
  const suggestions = entries.filter(({ origin }) => origin?.status === 'suggested').length;
  const clicks = entries.filter(({ box }) => !box).length;
  const labelled = new Set(batches.filter(({ labelsImage }) => labelsImage).map(({ imageId }) => imageId));
  const scenes = scratch.all('image').filter((image) => labelled.has(image.id) && isScene(image)).length;
  const touched = batches.filter(({ entries, labelsImage }) => entries.length || labelsImage);

  const size = () => scratch.count('object') + scratch.count('suggestion');
  const [sizeBefore, classesBefore] = [size(), scratch.count('class')];
  applyFindings(scratch, findings, { finish: 'nothing', uprightAreHints: false });
  const allClasses = scratch.classes().map(({ name }) => name);

  return {
    formats,
    found: {
      boxes: entries.length - clicks - suggestions,
      clicks,
      suggestions,
      images: new Set(touched.map(({ imageId }) => imageId)).size,
    },
    fresh: size() - sizeBefore,
    newClasses: allClasses.slice(classesBefore),
    allClasses,
    matches: touched.slice(0, MOST_MATCHES).map(({ file, imageId, entries }) => ({
      file,
      image: scratch.get('image', imageId)?.name ?? '',
      marks: entries.length,
    })),
    finishable: labelled.size - scenes,
    scenes,
    groundIsKnown: batches.length > 0 && batches.every(({ saved }) => saved),
    uprightAreHints: hasUnstatedUpright(findings) ? uprightLookLikeHints(findings) : undefined,
    notes,
    faults: findings.faults.map(({ message }) => message),
  };
}
