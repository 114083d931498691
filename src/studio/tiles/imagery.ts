/** The page's way to pixels, served by a worker that starts when first needed. */
import { proxy, type Remote, wrap } from 'comlink';
import { create } from 'zustand';
import type { Imagery } from '../../imagery/imagery';
import { imageFile } from '../storage/storage';
import type { ImageryService } from './imagery.worker';

/** By image id: how far along its overviews are, from 0 to 1, while they are being built. */
export const useOverviews = create<ReadonlyMap<string, number>>(() => new Map());

function onOverviews(imageId: string, share: number): void {
  const shares = new Map(useOverviews.getState());
  if (share < 1) shares.set(imageId, share);
  else shares.delete(imageId);
  useOverviews.setState(shares, true);
}

let service: Remote<ImageryService> | undefined;

export function imageryService(): Remote<ImageryService> {
  if (!service) {
    service = wrap(new Worker(new URL('./imagery.worker.ts', import.meta.url), { type: 'module' }));
    void service.connect(proxy(imageFile), proxy(onOverviews));
  }
  return service;
}

export const studioImagery: Imagery = { read: (image, window, size) => imageryService().read(image, window, size) };
