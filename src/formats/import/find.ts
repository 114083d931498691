/** From files to findings: everything that an import does before it changes the project. */
import { rollup } from 'd3-array';
import { InputError } from '../../host/input-error';
import type { ImageRecord } from '../../project/records';
import type { Sheet } from '../labels';
import { checkLimit } from '../limits';
import { Notes } from '../notes';
import { foldersOf } from '../paths';
import type { LabelFile } from './files';
import type { Batch, Findings } from './findings';
import { ImageFinder, type Match } from './match';
import { placeSheet } from './place';
import { eachSound, readFiles, type ReadFiles } from './read';
import { restore } from './restore';

type FileLabels = ReadFiles['labels'][number];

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
      } else batches.push(await placeSheet(file, sheet, targets, notes).catch(placedIn(file)));
    }
    checkOneSplit(batches.flat(), splits);
    if (assumed) notes.add(assumed, file);
    return batches.flat();
  });
}

const placedIn = (file: string) => (error: unknown) => {
  throw error instanceof InputError && !error.place ? new InputError(error.reason, { file }) : error;
};

export async function findLabels(files: readonly LabelFile[], images: readonly ImageRecord[]): Promise<Findings> {
  const finder = new ImageFinder(images);
  const notes = new Notes();
  const faults: InputError[] = [];
  const { labels, sidecars } = await readFiles(files, finder, notes, faults);
  let batches = await placeFiles(labels, images, finder, notes, faults);
  const faulty = new Set(faults.map(({ place }) => place?.file));
  const sound = labels.filter(({ file }) => !faulty.has(file));
  let listed = [...new Set(sound.map(({ classNames }) => classNames))].flatMap((names) => names ?? []);

  const formatOf = new Map(
    labels.map(({ file, format, sheets }) => [
      file,
      sheets[0]?.ownFile && !sheets[0].marks.length ? undefined : format,
    ]),
  );
  for (const { file, sidecar } of sidecars) {
    const folder = foldersOf(file.name);
    const isOwn = ({ file, saved }: Batch) =>
      !saved &&
      (formatOf.get(file) ?? sidecar.format) === sidecar.format &&
      folder.every((name, i) => foldersOf(file)[i] === name);
    const [own, others] = [batches.filter(isOwn), batches.filter((batch) => !isOwn(batch))];
    if (!own.length && file.role === 'beside') continue;
    const first = Math.max(0, batches.findIndex(isOwn));
    const restored = restore(own, sidecar, file.name, finder, file.role !== 'beside' && !faults.length);
    batches = [...others.slice(0, first), ...restored, ...others.slice(first)];
    const standIns = new Set(sidecar.classes.map(({ writtenAs }) => writtenAs));
    listed = [...sidecar.classes.map(({ name }) => name), ...listed.filter((name) => !standIns.has(name))];
  }

  const classNames = [
    ...new Set([...listed, ...batches.flatMap(({ entries }) => entries.map(({ className }) => className))]),
  ];
  checkLimit('classes', classNames.length);
  const formats = rollup(
    sound,
    ({ length }) => length,
    ({ format }) => format,
  );
  return { formats, classNames, batches, notes: notes.list(), faults };
}
