/** The export that is set up, running or done. It goes on when the user leaves the stage. */
import { proxy } from 'comlink';
import { create } from 'zustand';
import type { ExportOptions, ExportReport } from '../../formats/export/plan';
import { messageOf } from '../../host/input-error';
import { download } from '../download';
import { currentProject, useSession } from '../session';
import { imageFile } from '../storage/storage';
import { sendRecords } from '../workers/project-copy';
import { RemoteWorker } from '../workers/remote';
import { useWorkspace } from '../workspace';
import type { ExportApi } from './export.worker';

export type ExportChoice = Omit<ExportOptions, 'minScores'>;

interface Exporting {
  choice: ExportChoice;
  /** From 0 to 1, while it runs. */
  share?: number;
  outcome?: { report: ExportReport } | { failure: string };
}

export const useExporting = create<Exporting>(() => ({ choice: { format: 'dota', scope: 'labels' } }));

export const choose = (change: Partial<ExportChoice>): void =>
  useExporting.setState(({ choice }) => ({ choice: { ...choice, ...change }, outcome: undefined }));

const worker = new RemoteWorker<ExportApi>(
  () => new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' }),
);

export const stopExport = (): void => worker.end('The export was stopped.');

useSession.subscribe(() => {
  stopExport();
  choose({});
});

export async function runExport(choice: ExportChoice): Promise<void> {
  useExporting.setState({ share: 0, outcome: undefined });
  const options = { ...choice, minScores: useWorkspace.getState().minScores };
  // Progress travels on a channel of its own, so it may arrive after the result.
  const onProgress = (share: number) => useExporting.setState((now) => (now.share === undefined ? now : { share }));
  try {
    await sendRecords(worker, currentProject().records());
    const { report, zip } = await worker.call((api) => api.zip(options, proxy(imageFile), proxy(onProgress)));
    download(`${choice.scope.replace(' ', '-')}-${choice.format}.zip`, zip);
    useExporting.setState({ outcome: { report } });
  } catch (error) {
    useExporting.setState({ outcome: { failure: messageOf(error) } });
  } finally {
    worker.end();
    useExporting.setState({ share: undefined });
  }
}
