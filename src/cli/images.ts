import { readdir, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import type { ByteSource } from '../host/host';
import { InputError } from '../host/input-error';
import { findImages, isHiddenName, isImageName, isSidecarName } from '../imagery/collection';
import type { Imagery } from '../imagery/imagery';
import { createImagery, type SourceOf } from '../imagery/open';
import { Project } from '../project/project';
import { fileSource, nodeHost } from './host';

export interface OpenedImages {
  project: Project;
  imagery: Imagery;
  sourceOf: SourceOf;
  /** The files that were read, which no output may overwrite. */
  paths: string[];
}

/** Opens the IMAGES argument. */
export async function openImages(path: string): Promise<OpenedImages> {
  const stats = await stat(path).catch(() => {
    throw new InputError('no such file or folder', { file: path });
  });
  const names = stats.isDirectory()
    ? (await readdir(path, { recursive: true }))
        .map((name) => name.replaceAll(sep, '/'))
        .filter((name) => !isHiddenName(name) && (isImageName(name) || isSidecarName(name)))
    : [basename(path)];
  const paths = stats.isDirectory() ? names.map((name) => join(path, name)) : [path];
  const files = await Promise.all(names.map((name, i) => fileSource(name, paths[i])));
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
  const byName = new Map(files.map((file) => [file.name, file]));
  const sourceOf: SourceOf = (image) => Promise.resolve(byName.get(image.name) as ByteSource);
  return { project, imagery: createImagery(nodeHost, sourceOf), sourceOf, paths };
}
