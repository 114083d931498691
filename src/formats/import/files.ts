/** Turns the files that the user gave into parsed documents. */
import { InputError } from '../../host/input-error';
import { readZip, type ZipEntry } from '../archive/zip';
import { checkLimit } from '../limits';
import { extensionOf } from '../paths';
import { type Document, parseDocument } from '../syntax/document';
import { within } from '../syntax/text';

export interface LabelFile extends Omit<ZipEntry, 'unpackTo'> {
  /**
   * A file that the user `picked` must hold labels. One `found` in a folder may hold anything.
   * One from `beside` the labels only lends them class names or their history.
   */
  role: 'picked' | 'found' | 'beside';
}

const LABEL_EXTENSIONS = ['txt', 'csv', 'tsv', 'json', 'geojson', 'xml', 'yaml', 'yml', 'names', 'labels', 'meta'];

/** For sifting a folder, without opening its images or what systems and GIS programs leave in it. */
export const mayHoldLabels = (name: string): boolean =>
  LABEL_EXTENSIONS.includes(extensionOf(name)) && !/(^|\/)(\.[^./]|__MACOSX\/)|\.aux\.xml$/i.test(name);

/** The label files in a zip, or any other file itself. */
export async function unpacked(file: LabelFile): Promise<LabelFile[]> {
  if (extensionOf(file.name) !== 'zip') return [file];
  const blob = await file.blob();
  const read = async (offset: number, length: number) =>
    new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
  const entries = await readZip({ name: file.name, size: file.size, read });
  return entries
    .filter(({ name }) => mayHoldLabels(name))
    .map((entry) => ({ ...entry, name: `${file.name}/${entry.name}`, role: 'found' }));
}

export async function loadDocument(file: LabelFile): Promise<Document> {
  within(file.name, undefined, () => checkLimit('bytes in a label file', file.size));
  const bytes = await file
    .blob()
    .then((blob) => blob.arrayBuffer())
    .catch((error: Error) => {
      throw error instanceof InputError
        ? error
        : new InputError(`cannot be read (${error.message}).`, { file: file.name });
    });
  return within(file.name, undefined, () => parseDocument(file.name, new Uint8Array(bytes)));
}
