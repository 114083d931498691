/** Opens one thing at a time, and shows how far along it is. The code that does the work loads when first needed. */
import { reportFailure } from '../notices';
import type { ChosenFile } from './chosen-files';
import { showOpening, useOpening } from './progress';

let queue = Promise.resolve();

function enqueue(label: string, open: () => Promise<void>): void {
  queue = queue
    .then(() => showOpening(label))
    .then(open)
    .catch(reportFailure)
    .finally(() => useOpening.setState(undefined, true));
}

export const openFiles = (files: ChosenFile[] | Promise<ChosenFile[]>): void =>
  enqueue('Opening', async () => (await import('./intake')).takeIn(await files));

export const openSample = (): void =>
  enqueue('Drawing the sample', async () => (await import('../sample/add-sample')).addSample());
