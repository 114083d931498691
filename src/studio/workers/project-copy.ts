/** Copies records to a worker a few at a time, since one large message would hold the page up. */
import { Project } from '../../project/project';
import type { ProjectRecord } from '../../project/records';
import type { RemoteWorker } from './remote';

/** Copying and storing this many records holds the page up for a few milliseconds. */
export const RECORDS_PER_MESSAGE = 1000;

interface Receiver {
  addRecords: (records: ProjectRecord[]) => void;
}

/** The worker's end. */
export function projectCopy(): Receiver & { takeProject: () => Project } {
  const chunks: ProjectRecord[][] = [];
  return {
    addRecords: (records) => void chunks.push(records),
    takeProject: () => new Project(chunks.splice(0).flat()),
  };
}

export async function sendRecords(worker: RemoteWorker<Receiver>, records: readonly ProjectRecord[]): Promise<void> {
  for (let at = 0; at < records.length; at += RECORDS_PER_MESSAGE) {
    await worker.call((api) => api.addRecords(records.slice(at, at + RECORDS_PER_MESSAGE)));
  }
}
