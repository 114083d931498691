import { range } from 'd3-array';
import { baseNameOf, encodedName } from '../paths';
import { jsonText } from '../syntax/json';
import { type Archive, LINES_PER_PART, MANIFEST, MODEL_FOLDER, partName } from './layout';
import { PROJECT_VERSION } from './version';
import { type FileToZip, writeZip } from './zip';

const partCount = (values: readonly unknown[]) => Math.ceil(values.length / LINES_PER_PART);

function* parts(folder: string, values: readonly unknown[]): Generator<FileToZip> {
  for (const i of range(partCount(values))) {
    const lines = values.slice(i * LINES_PER_PART, (i + 1) * LINES_PER_PART).map(jsonText);
    yield { name: partName(folder, i), content: lines.join('') };
  }
}

function* filesOf({ name, records, sightings, images, models }: Archive<Blob>): Generator<FileToZip> {
  // The number keeps two images of one name apart, and no folder of the user's is repeated.
  const stored = records
    .filter((record) => record.kind === 'image')
    .filter(({ id }) => images.has(id))
    .map(({ id, name }, i) => ({ id, path: `images/${i + 1}-${encodedName(baseNameOf(name))}` }));
  const manifest = { name, recordParts: partCount(records), sightingParts: partCount(sightings), images: stored };
  yield { name: MANIFEST, content: jsonText({ version: PROJECT_VERSION, ...manifest }) };
  yield* parts('records', records);
  yield* parts('sightings', sightings);
  for (const [model, content] of models) yield { name: MODEL_FOLDER + model, content };
  for (const { id, path } of stored) yield { name: path, content: images.get(id) as Blob };
}

export const writeArchive = (archive: Archive<Blob>): Promise<Blob> => writeZip(filesOf(archive));
