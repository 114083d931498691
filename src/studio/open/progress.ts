import { create } from 'zustand';

export interface Opening {
  label: string;
  /** From 0 to 1, where it is known. */
  share?: number;
}

export const useOpening = create<Opening | undefined>(() => undefined);

export const showOpening = (label: string, share?: number): void => useOpening.setState({ label, share }, true);
