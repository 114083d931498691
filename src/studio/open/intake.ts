/** Sorts whatever the user brings into images, labels and project archives, and sends each on its way. */
import { isArchive } from '../../formats/archive/archive';
import { readZip } from '../../formats/archive/zip';
import { extensionOf } from '../../formats/paths';
import { refusalNotice } from '../../geometry/map-faults';
import { messageOf } from '../../host/input-error';
import { findImages, isHiddenName, isImageName, isSidecarName } from '../../imagery/collection';
import { blobSource } from '../host';
import { importLabels } from '../import/import-labels';
import { notify } from '../notices';
import { openArchive } from '../projects/archives';
import { counted } from '../ui/words';
import { openImage } from '../workspace';
import { addImages } from './add-images';
import type { ChosenFile } from './chosen-files';
import { showOpening } from './progress';

const FOREIGN_IMAGES = new Set(['avif', 'dng', 'ecw', 'gif', 'heic', 'img', 'jp2', 'ntf', 'sid', 'vrt']);

/** Adds a line to `problems` for whatever cannot be unpacked. A project archive is opened instead. */
async function unzip(zip: ChosenFile, problems: string[]): Promise<ChosenFile[]> {
  const note = (error: unknown) => void problems.push(messageOf(error));
  const entries = (await readZip(blobSource(zip.name, zip.blob)).catch(note)) ?? [];
  if (isArchive(entries)) return openArchive(zip).then(() => []);
  const files: ChosenFile[] = [];
  for (const [done, entry] of entries.entries()) {
    showOpening(`Unpacking ${zip.name}`, done / entries.length);
    const blob = await entry.blob().catch(note);
    if (blob) files.push({ name: entry.name, blob });
  }
  return files;
}

async function takeImages(files: ChosenFile[], problems: string[]): Promise<void> {
  const chosen = new Map(files.map((file) => [blobSource(file.name, file.blob), file]));
  const { found, failures } = await findImages([...chosen.keys()], (share) => showOpening('Reading images', share));
  for (const failure of failures) problems.push(failure.message);
  if (!found.length) return;
  const { fresh, known } = await addImages(
    found.map(({ image, source }) => ({ image, file: chosen.get(source) as ChosenFile })),
  );
  if (fresh.length) openImage(fresh[0].id);
  const details = found.flatMap(({ image }) => refusalNotice(image));
  if (details.length)
    notify({ tone: 'error', text: `${counted(details.length, 'image')} cannot be placed on Earth.`, details });
  if (known.length) notify({ tone: 'info', text: `Linked ${counted(known.length, 'image')} already in the project.` });
}

export async function takeIn(chosen: ChosenFile[]): Promise<void> {
  const problems: string[] = [];
  const groups: ChosenFile[][] = [];
  for (const file of chosen) groups.push(extensionOf(file.name) === 'zip' ? await unzip(file, problems) : [file]);

  const rasters: ChosenFile[] = [];
  const labels: ChosenFile[] = [];
  for (const file of groups.flat().filter(({ name }) => !isHiddenName(name))) {
    if (isImageName(file.name) || isSidecarName(file.name)) rasters.push(file);
    else if (!FOREIGN_IMAGES.has(extensionOf(file.name))) labels.push(file);
    else problems.push(`${file.name}: this kind of image cannot be read; save it as TIFF, JPEG or PNG`);
  }
  if (rasters.length && !rasters.some(({ name }) => isImageName(name))) {
    problems.push(`${rasters[0].name}: open it together with its image`);
  }

  await takeImages(rasters, problems);
  if (problems.length) {
    notify({ tone: 'error', text: `${counted(problems.length, 'file')} could not be opened.`, details: problems });
  }
  if (labels.length) void importLabels(labels);
}
