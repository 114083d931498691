import type { Imagery, ImageRef } from '../../imagery/imagery';
import { createImagery } from '../../imagery/open';
import { blobSource, browserHost } from '../host';

/** Only the page knows where an image's file is, so a worker asks it through this. */
export type FileOf = (imageId: string) => Promise<Blob>;

export const workerImagery = (fileOf: FileOf): Imagery =>
  createImagery(browserHost, async (image: ImageRef) => blobSource(image.name, await fileOf(image.id)));
