import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { isArchive, readArchive } from '../formats/archive/archive';
import { readZip } from '../formats/archive/zip';
import { extensionOf, withoutExtension } from '../formats/paths';
import { refusalNotice } from '../geometry/map-faults';
import type { ByteSource } from '../host/host';
import { InputError } from '../host/input-error';
import { findImages, isHiddenName, isImageName, isSidecarName } from '../imagery/collection';
import type { Imagery } from '../imagery/imagery';
import { createImagery, type SourceOf } from '../imagery/open';
import { Project } from '../project/project';
import { fileSource, nodeHost } from './host';
import { tell } from './output';
import { unpackedSources } from './unpacked';

export interface OpenedImages {
  project: Project;
  imagery: Imagery;
  sourceOf: SourceOf;
  /** The files that were read, which no output may overwrite. */
  paths: string[];
}

interface Contents {
  project: Project;
  /** By image id. */
  sources: Map<string, ByteSource>;
}

const isWanted = (name: string) => !isHiddenName(name) && (isImageName(name) || isSidecarName(name));

/** An image's id is its name, so that a run does not depend on random ids. */
async function collect(path: string, files: ByteSource[]): Promise<Contents> {
  const { found, failures } = await findImages(files);
  if (failures.length) throw failures[0];
  if (!found.length) throw new InputError('no JPEG, PNG, WebP, BMP or TIFF image found', { file: path });
  const project = new Project(
    found.map(({ image }, i) => ({
      kind: 'image',
      id: image.name,
      order: i + 1,
      finished: [],
      heldOut: false,
      ...image,
    })),
  );
  return { project, sources: new Map(found.map(({ source }) => [source.name, source])) };
}

async function openZip(path: string): Promise<Contents> {
  const zip = await fileSource(path, path);
  const entries = await readZip(zip);
  const sourceOf = unpackedSources(zip);
  if (!isArchive(entries)) return collect(path, entries.filter(({ name }) => isWanted(name)).map(sourceOf));
  const { records, images, faults } = await readArchive(path, entries);
  if (faults.length) throw faults[0];
  return { project: new Project(records), sources: new Map([...images].map(([id, entry]) => [id, sourceOf(entry)])) };
}

/** The files of a folder, or one file with its sidecars, as paths below `folder`. */
async function listFiles(path: string, isFolder: boolean): Promise<{ folder: string; names: string[] }> {
  if (isFolder) {
    const names = await readdir(path, { recursive: true });
    return { folder: path, names: names.map((name) => name.replaceAll(sep, '/')).filter(isWanted) };
  }
  const [folder, own] = [dirname(path), basename(path)];
  const isOwnSidecar = (name: string) => isSidecarName(name) && withoutExtension(name) === withoutExtension(own);
  return { folder, names: [own, ...(await readdir(folder)).filter(isOwnSidecar)] };
}

async function openPath(path: string): Promise<Contents & { paths: string[] }> {
  const stats = await stat(path).catch(() => {
    throw new InputError('no such file or folder', { file: path });
  });
  if (stats.isFile() && extensionOf(path) === 'zip') return { ...(await openZip(path)), paths: [path] };
  const { folder, names } = await listFiles(path, stats.isDirectory());
  const paths = names.map((name) => join(folder, name));
  return { ...(await collect(path, await Promise.all(names.map((name, i) => fileSource(name, paths[i]))))), paths };
}

/** Opens the IMAGES argument: an image, a folder, a zip or a project archive. */
export async function openImages(path: string): Promise<OpenedImages> {
  const { project, sources, paths } = await openPath(path);
  for (const notice of project.images().flatMap(refusalNotice)) tell(notice);
  const sourceOf: SourceOf = ({ id, name }) => {
    const source = sources.get(id);
    if (source) return Promise.resolve(source);
    return Promise.reject(new InputError(`the archive was made without the image ${name}`, { file: path }));
  };
  let tenthsShown = -1;
  const imagery = createImagery(nodeHost, sourceOf, (imageId, share) => {
    const tenths = Math.floor(10 * share);
    if (tenths !== tenthsShown) console.error(`Overviews of ${project.get('image', imageId)?.name}: ${10 * tenths}%`);
    tenthsShown = tenths;
  });
  return { project, imagery, sourceOf, paths };
}
