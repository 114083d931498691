/** Reads each label file with the format that recognises it. */
import { sum } from 'd3-array';
import { InputError } from '../../host/input-error';
import type { Surroundings } from '../format';
import type { Labels } from '../labels';
import { checkLimit } from '../limits';
import type { Notes } from '../notes';
import { extensionOf, withoutExtension } from '../paths';
import { isSidecar, readSidecar, type Sidecar } from '../sidecar';
import { type Document, isPlainText } from '../syntax/document';
import { firstLines, quoted, within } from '../syntax/text';
import { READERS } from '../table';
import { type LabelFile, loadDocument, mayHoldLabels, unpacked } from './files';
import type { ImageFinder } from './match';
import { checkClassName, checkMark } from './place';

const PASSED_OVER = 'Passed over files in no label format';

export type FileLabels = Labels & { file: string; format: string };

export interface SidecarFile {
  file: LabelFile;
  sidecar: Sidecar;
}

interface ReadFiles {
  labels: FileLabels[];
  sidecars: SidecarFile[];
}

/** Maps each item in turn. One that has a fault gives nothing, and does not stop the others. */
export async function eachSound<T, R>(
  items: readonly T[],
  faults: InputError[],
  use: (item: T) => R[] | Promise<R[]>,
): Promise<R[]> {
  const results: R[][] = [];
  for (const item of items) {
    try {
      results.push(await use(item));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error);
    }
  }
  return results.flat();
}

function unrecognised({ name, text, json, xml }: Document): InputError {
  if (!text.trim()) return new InputError('this file is empty.', { file: name });
  const formats = READERS.map(({ title }) => title).join(', ');
  if (json !== undefined || xml || /^(geo)?json$|^xml$/.test(extensionOf(name)))
    return new InputError(`this is in none of the formats that Pinbox reads: ${formats}.`, { file: name });
  const line = text.slice(0, text.search(/\S/)).split('\n').length;
  return new InputError(
    `${quoted(firstLines(text)[0])} is no DOTA or YOLO line, nor a CSV header such as "image,x,y,class".`,
    { file: name, line },
  );
}

/** In a folder, a README or another program's settings are passed over, but not a label file that was damaged. */
function isMeantAsLabels({ name, role }: LabelFile, document: Document, { isImageName }: Surroundings): boolean {
  const lacksItsSyntax = isPlainText(document) && ['json', 'geojson', 'xml', 'meta'].includes(extensionOf(name));
  return role === 'picked' || lacksItsSyntax || (extensionOf(name) === 'txt' && isImageName(withoutExtension(name)));
}

function checkLabels(file: string, { sheets, classNames = [] }: Labels): void {
  classNames.forEach(checkClassName);
  const classes = new Set(classNames);
  for (const mark of sheets.flatMap(({ marks }) => marks)) {
    within(file, mark.line, () => checkMark(mark));
    classes.add(mark.className);
  }
  checkLimit('classes', classes.size);
}

export async function readFiles(
  given: readonly LabelFile[],
  finder: ImageFinder,
  notes: Notes,
  faults: InputError[],
): Promise<ReadFiles> {
  const files = (await eachSound(given, faults, unpacked)).filter(({ name, role }) => {
    if (role === 'found' && !mayHoldLabels(name)) notes.add(PASSED_OVER, name);
    return role !== 'found' || mayHoldLabels(name);
  });
  const loaded = await eachSound(files, faults, async (file) => [{ file, document: await loadDocument(file) }]);
  const surroundings: Surroundings = {
    documents: loaded.map(({ document }) => document),
    isImageName: (name) => finder.find([name]).images.length > 0,
  };
  const read: ReadFiles = { labels: [], sidecars: [] };
  let objects = 0;

  function readOne(file: LabelFile, document: Document): void {
    if (isSidecar(document)) return void read.sidecars.push({ file, sidecar: readSidecar(document) });
    if (file.role === 'beside') return;
    const reader = READERS.find((candidate) => candidate.recognises(document));
    if (!reader) {
      if (isMeantAsLabels(file, document, surroundings)) throw unrecognised(document);
      return notes.add(PASSED_OVER, file.name);
    }
    const labels = reader.read(document, surroundings);
    checkLimit('objects', (objects += sum(labels.sheets, ({ marks }) => marks.length)));
    checkLabels(file.name, labels);
    read.labels.push({ ...labels, file: file.name, format: reader.title });
  }

  await eachSound(loaded, faults, ({ file, document }) => [
    within(file.name, undefined, () => readOne(file, document)),
  ]);
  return read;
}
