/** Opens one thing at a time, and shows how far along it is. The code that does the work loads when first needed. */
import { create } from 'zustand';
import { reportFailure } from '../notices';
import type { ChosenFile } from './chosen-files';

export interface Opening {
  label: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export const useOpening = create<Opening | undefined>(() => undefined);

export const showOpening = (label: string, share?: number): void => useOpening.setState({ label, share }, true);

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
