import { group } from 'd3-array';
import { baseNameOf, withoutExtension } from '../../formats/paths';
import { fingerprint } from '../../imagery/bytes';
import type { FoundImage } from '../../imagery/collection';
import { added, type Change, newId, updated } from '../../project/edit';
import type { ImageRecord } from '../../project/records';
import { blobSource } from '../host';
import { commit, currentProject, useSession } from '../session';
import { nameIfUntitled } from '../storage/catalogue';
import { addImageFile, imageFile } from '../storage/storage';
import { retryImages } from '../tiles/bitmaps';
import { formatCount } from '../ui/words';
import type { ChosenFile } from './chosen-files';

export interface Arrival {
  image: FoundImage;
  file: ChosenFile;
}

/** The same file name and pixel size, whichever folder was opened and whatever number told it from a namesake. */
const likenessOf = ({ name, width, height }: FoundImage) =>
  `${width}x${height}/${baseNameOf(name).replace(/ \(\d+\)(?=\.\w+$)/, '')}`;

const printOf = (blob: Blob) => fingerprint(blobSource('', blob));

/**
 * The project's image that an arrival is a copy of, or whose lost file it replaces. A namesake with other content is
 * another image: cameras number the pictures of every flight alike.
 */
async function sameAs({ image, file }: Arrival, namesakes: ImageRecord[]): Promise<ImageRecord | undefined> {
  const lost: ImageRecord[] = [];
  for (const known of namesakes.toSorted((a, b) => Number(b.name === image.name) - Number(a.name === image.name))) {
    const print = await imageFile(known.id)
      .then(printOf)
      .catch(() => undefined);
    if (!print) lost.push(known);
    else if (known.bytes === image.bytes && print === (await printOf(file.blob))) return known;
  }
  return lost.find(({ bytes }) => bytes === image.bytes) ?? lost.find(({ name }) => name === image.name);
}

function unusedName(name: string, used: Set<string>): string {
  let unused = name;
  for (let copy = 2; used.has(unused); copy++) unused = name.replace(/(?=\.\w+$)/, ` (${copy})`);
  used.add(unused);
  return unused;
}

function nameAfter([first, ...rest]: ImageRecord[]): string {
  const stem = withoutExtension(baseNameOf(first.name));
  return rest.length ? `${stem} and ${formatCount(rest.length)} more` : stem;
}

/**
 * Adds the new images as one undo step, and links the known ones again. Returns the records of each.
 * An untitled project takes its name from its first images, or from their `title`.
 */
export async function addImages(
  arrivals: Arrival[],
  title?: string,
): Promise<{ fresh: ImageRecord[]; known: ImageRecord[] }> {
  const project = currentProject();
  const namesakes = group(project.images(), likenessOf);
  const matches = new Map<Arrival, ImageRecord>();
  const taken = new Set<ImageRecord>();
  for (const arrival of arrivals) {
    const free = namesakes.get(likenessOf(arrival.image))?.filter((known) => !taken.has(known));
    const match = free && (await sameAs(arrival, free));
    if (match) matches.set(arrival, match);
    if (match) taken.add(match);
  }
  if (project !== currentProject()) throw new Error('Another project was opened meanwhile. Open the images again.');

  const names = new Set(project.all('image').map(({ name }) => name));
  const fresh: ImageRecord[] = [];
  const relinks: Change[] = [];
  for (const arrival of arrivals) {
    const { image, file } = arrival;
    const known = project.get('image', matches.get(arrival)?.id ?? '');
    const id = known?.id ?? newId();
    addImageFile(id, file.blob, file.handle);
    if (known) {
      relinks.push(updated(known, { bytes: image.bytes, georeference: image.georeference ?? known.georeference }));
    } else {
      const name = unusedName(image.name, names);
      fresh.push({ kind: 'image', id, order: project.nextOrder(), ...image, name, finished: [], heldOut: false });
    }
  }
  // Not for undo, which would leave a record at odds with its file.
  project.apply(relinks);
  commit(fresh.map(added));
  retryImages();
  if (fresh.length && fresh.length === project.count('image')) {
    // Only the list's legibility hangs on this, and a full disk is reported where the images are saved.
    nameIfUntitled(useSession.getState().id, title ?? nameAfter(fresh)).catch(() => undefined);
  }
  return { fresh, known: [...taken] };
}
