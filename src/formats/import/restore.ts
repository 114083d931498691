/** Gives exported labels back what only their sidecar kept. */
import { group } from 'd3-array';
import type { SavedImage, Sidecar } from '../sidecar';
import { foldersOf } from '../paths';
import type { Batch, Entry, Findings } from './findings';
import type { ImageFinder } from './match';
import type { FileLabels, SidecarFile } from './read';
import { twinFinder } from './twins';

/** A box that was moved in another tool no longer matches its saved one, and counts as drawn by a person. */
function restoredEntries(read: Entry[], saved: SavedImage, sidecar: Sidecar): Entry[] {
  const twinOf = twinFinder(read);
  const matched = new Set<Entry>();
  const kept = saved.items.flatMap(({ classIndex, untrimmed, ...item }) => {
    const className = sidecar.classes[classIndex].name;
    const twin = twinOf(item.box ? { className, box: item.box } : { className, click: item.click });
    if (twin) matched.add(twin);
    if (!twin && (item.box || !item.click || sidecar.formatHoldsClicks)) return [];
    return [{ ...item, className, box: untrimmed ?? item.box, difficult: item.difficult || twin?.difficult }];
  });
  return [...kept, ...read.filter((entry) => !matched.has(entry))];
}

/**
 * Replaces the batches read from beside a sidecar with one for each image.
 * With `whole`, the entire export was given, so images that are in the sidecar alone are added.
 */
function restore(batches: Batch[], sidecar: Sidecar, file: string, finder: ImageFinder, whole: boolean): Batch[] {
  const classNames = sidecar.classes.map(({ name }) => name);
  const realNames = new Map(sidecar.classes.map(({ name, writtenAs }) => [writtenAs, name]));
  for (const entry of batches.flatMap(({ entries }) => entries))
    entry.className = realNames.get(entry.className) ?? entry.className;
  const byImage = group(batches, ({ imageId }) => imageId);
  const restored = sidecar.images.flatMap((saved): Batch[] => {
    const [image, rival] = finder.find([saved.name]).images;
    if (!image || rival || image.width !== saved.width || image.height !== saved.height) return [];
    const read = byImage.get(image.id) ?? [];
    if (!read.length && !whole) return [];
    byImage.delete(image.id);
    const entries = restoredEntries(
      read.flatMap((batch) => batch.entries),
      saved,
      sidecar,
    );
    const { finished, heldOut, areas, split } = saved;
    // An empty file from a detector says only that it found nothing.
    const saysEmpty = saved.items.length
      ? !entries.length && read.some((batch) => batch.labelsImage)
      : finished.length === classNames.length && finished.length > 0;
    const labelsImage = saysEmpty || entries.some(({ origin }) => origin?.status !== 'suggested');
    return [
      {
        file: read[0]?.file ?? file,
        imageId: image.id,
        entries,
        labelsImage,
        split,
        saved: { finished, heldOut, areas, classNames },
      },
    ];
  });
  return [...restored, ...[...byImage.values()].flat()];
}

type Restorable = Pick<Findings, 'batches' | 'classNames'>;

/**
 * Applies each sidecar to the files of its own format in its own folder.
 * Unless the import is `faultless`, an image with no labels may only have a broken file, so none is added.
 */
export function restoreAll(
  read: Restorable,
  sidecars: SidecarFile[],
  files: FileLabels[],
  finder: ImageFinder,
  faultless: boolean,
): Restorable {
  // An empty text file could be of any format.
  const formatOf = new Map(
    files.filter(({ sheets }) => sheets.some(({ marks }) => marks.length)).map(({ file, format }) => [file, format]),
  );
  return sidecars.reduce(({ batches, classNames }, { file: { name, role }, sidecar }) => {
    const folder = foldersOf(name);
    const isOwn = ({ file, saved }: Batch) =>
      !saved &&
      (formatOf.get(file) ?? sidecar.format) === sidecar.format &&
      folder.every((part, i) => foldersOf(file)[i] === part);
    const [own, others] = [batches.filter(isOwn), batches.filter((batch) => !isOwn(batch))];
    if (!own.length && role === 'beside') return { batches, classNames };
    const first = Math.max(0, batches.findIndex(isOwn));
    const restored = restore(own, sidecar, name, finder, role !== 'beside' && faultless);
    const standIns = new Set(sidecar.classes.map(({ writtenAs }) => writtenAs));
    return {
      batches: [...others.slice(0, first), ...restored, ...others.slice(first)],
      classNames: [...sidecar.classes.map(({ name }) => name), ...classNames.filter((name) => !standIns.has(name))],
    };
  }, read);
}
