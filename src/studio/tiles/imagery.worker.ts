/** Decodes and resamples images for the page, so that the canvas never waits on a file. */
import { expose, transfer } from 'comlink';
import type { Rect, Size } from '../../geometry/rect';
import type { Imagery, ImageRef } from '../../imagery/imagery';
import { createImagery, type OnOverviews } from '../../imagery/open';
import { browserHost } from '../host';
import { type FileOf, sourcesThrough } from '../workers/imagery';

let imagery: Imagery;

const service = {
  connect(fileOf: FileOf, onOverviews: OnOverviews): void {
    imagery = createImagery(browserHost, sourcesThrough(fileOf), onOverviews);
  },

  async read(image: ImageRef, window: Rect, size: Size) {
    const pixels = await imagery.read(image, window, size);
    return transfer(pixels, [pixels.data.buffer]);
  },

  async bitmap(image: ImageRef, window: Rect, size: Size) {
    const { data, width } = await imagery.read(image, window, size);
    const bitmap = await createImageBitmap(new ImageData(data, width));
    return transfer(bitmap, [bitmap]);
  },
};

export type ImageryService = typeof service;

expose(service);
