import type { Imagery } from '../../imagery/imagery';
import { createImagery, type SourceOf } from '../../imagery/open';
import { blobSource, browserHost } from '../host';

/** Only the page knows where an image's file is, so a worker asks it through this. */
export type FileOf = (imageId: string) => Promise<Blob>;

export const sourcesThrough =
  (fileOf: FileOf): SourceOf =>
  async ({ id, name }) =>
    blobSource(name, await fileOf(id));

export const workerImagery = (fileOf: FileOf): Imagery => createImagery(browserHost, sourcesThrough(fileOf));
