/** Runs jobs in their worker, which stays alive between them so that its shaders stay compiled. */
import { proxy } from 'comlink';
import type { JobEvent, Watch } from '../../jobs/events';
import { newId } from '../../project/edit';
import type { ProjectRecord } from '../../project/records';
import { imageFile } from '../storage/storage';
import { sendRecords } from '../workers/project-copy';
import { RemoteWorker } from '../workers/remote';
import type { JobsApi } from './jobs.worker';
import type { JobRequest } from './request';

export interface Listener {
  /** The job waits until this settles. */
  onEvent: (event: JobEvent) => void | Promise<void>;
  /** Ends the job at once, with no result. */
  abandon: AbortSignal;
  /** Whether training should wind up and deliver what it has. */
  shouldStop?: () => boolean;
  watch?: () => Watch;
}

const worker = new RemoteWorker<JobsApi>(
  () => new Worker(new URL('./jobs.worker.ts', import.meta.url), { type: 'module' }),
);

/** This tab's jobs queue for the lock, and a browser does not freeze a hidden tab that holds one. */
const LOCK = `pinbox-job/${newId()}`;

/** Fails the running job, even one that no longer answers. */
export const endJob = (): void => worker.end();

async function pullEvents({ onEvent, abandon, shouldStop, watch }: Listener): Promise<void> {
  while (!abandon.aborted) {
    const event = await worker.call<JobEvent | undefined>((api) => api.next(watch?.() ?? {}, shouldStop?.() ?? false));
    if (!event || abandon.aborted) return;
    await onEvent(event);
  }
}

export async function runJob(
  request: JobRequest,
  records: readonly ProjectRecord[],
  listener: Listener,
): Promise<void> {
  await navigator.locks.request(LOCK, async () => {
    try {
      await sendRecords(worker, records);
      await worker.call((api) => api.start(request, proxy(imageFile)));
      await pullEvents(listener);
      await worker.call((api) => api.close());
    } catch (error) {
      // The device may be lost or its memory full. A fresh worker has neither trouble.
      worker.end();
      throw error;
    }
  });
}
