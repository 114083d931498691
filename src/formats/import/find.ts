/** From files to findings: everything that an import does before it changes the project. */
import { group, rollup } from 'd3-array';
import { InputError } from '../../host/input-error';
import type { ImageRecord } from '../../project/records';
import type { Sheet } from '../labels';
import { checkLimit } from '../limits';
import { Notes } from '../notes';
import { folded } from '../paths';
import { located, quoted } from '../syntax/text';
import type { LabelFile } from './files';
import type { Batch, Findings } from './findings';
import { ImageFinder, type Match } from './match';
import { placeSheet } from './place';
import { eachSound, type FileLabels, readFiles } from './read';
import { classKey } from './apply';
import { restoreAll } from './restore';

/**
 * Matches every sheet that names an image. Of `train/1.txt` and `val/1.txt`, only the first is for `train/1.jpg`: a
 * sheet from another folder loses the image to one that agrees with more of its path.
 */
function matchSheets(files: FileLabels[], finder: ImageFinder): Map<Sheet, ImageRecord[]> {
  const matches = files.flatMap(({ sheets }) =>
    sheets
      .filter(({ imageNames }) => imageNames.length)
      .map((sheet): Match & { sheet: Sheet } => ({ sheet, ...finder.find(sheet.imageNames) })),
  );
  const deepest = rollup(
    matches,
    (rivals) => rivals.reduce((most, { depth }) => Math.max(most, depth), 0),
    ({ images }) => images[0],
  );
  return new Map(
    matches.map(({ sheet, images, depth, diverges }) => [
      sheet,
      diverges && depth < (deepest.get(images[0]) ?? 0) ? [] : images,
    ]),
  );
}

function checkOneSplit(batches: Batch[], splits: Map<string, Batch>): void {
  for (const batch of batches.filter(({ split }) => split)) {
    const other = splits.get(batch.imageId) ?? batch;
    if (other.split !== batch.split) {
      throw new InputError(
        `this is for the same image as ${other.file}, of another split. Open the folder that holds all the splits.`,
        { file: batch.file },
      );
    }
    splits.set(batch.imageId, other);
  }
}

async function placeFiles(
  files: FileLabels[],
  images: readonly ImageRecord[],
  finder: ImageFinder,
  notes: Notes,
  faults: InputError[],
): Promise<Batch[]> {
  const matched = matchSheets(files, finder);
  const splits = new Map<string, Batch>();
  return eachSound(files, faults, async ({ file, sheets, assumed }) => {
    const batches: Batch[][] = [];
    for (const sheet of sheets) {
      const targets = matched.get(sheet) ?? images;
      if (!targets.length) {
        if (sheet.marks.length || sheet.ownFile)
          notes.leftOut('labels for images that are not there', sheet.ownFile ? file : (sheet.imageNames[0] ?? file));
      } else if (matched.has(sheet) && targets.length > 1) {
        throw new InputError(
          `the labels fit both ${targets[0].name} and ${targets[1].name}. Rename one of those images.`,
          { file },
        );
      } else
        batches.push(
          await placeSheet(file, sheet, targets, notes).catch((error: unknown) => {
            throw located(error, { file });
          }),
        );
    }
    checkOneSplit(batches.flat(), splits);
    if (assumed) notes.add(assumed, file);
    return batches.flat();
  });
}

function noteLookalikes(classNames: string[], notes: Notes): void {
  const lettersOf = (name: string) => folded(name).replace(/[^\p{L}\p{N}]/gu, '');
  for (const alike of group(new Set(classNames.map(classKey)), lettersOf).values()) {
    if (alike.length > 1)
      notes.add('Kept classes apart that differ only in case or punctuation', alike.slice(0, 3).map(quoted).join(', '));
  }
}

export async function findLabels(files: readonly LabelFile[], images: readonly ImageRecord[]): Promise<Findings> {
  const finder = new ImageFinder(images);
  const notes = new Notes();
  const faults: InputError[] = [];
  const { labels, sidecars } = await readFiles(files, finder, notes, faults);
  const placed = await placeFiles(labels, images, finder, notes, faults);
  const faulty = new Set(faults.map(({ place }) => place?.file));
  const sound = labels.filter(({ file }) => !faulty.has(file));
  // The files of a YOLO data set share one list.
  const listed = [...new Set(sound.map(({ classNames }) => classNames))].flatMap((names) => names ?? []);
  const { batches, classNames: known } = restoreAll(
    { batches: placed, classNames: listed },
    sidecars,
    sound,
    finder,
    !faults.length,
  );

  const used = batches.flatMap(({ entries }) => entries.map(({ className }) => className));
  const classNames = [...new Set([...known, ...used])];
  checkLimit('classes', classNames.length);
  noteLookalikes(classNames, notes);
  const formats = rollup(
    sound,
    ({ length }) => length,
    ({ format }) => format,
  );
  return { formats, classNames, batches, notes: notes.list(), faults };
}
