import { create } from 'zustand';
import { messageOf } from '../host/input-error';

export interface Notice {
  tone: 'info' | 'error';
  text: string;
  /** One line each, such as the files that could not be opened. */
  details?: string[];
  action?: { label: string; run: () => void };
}

export const useNotices = create<readonly Notice[]>(() => []);

export const notify = (notice: Notice): void => useNotices.setState((notices) => [...notices, notice], true);

export const dismiss = (notice: Notice): void =>
  useNotices.setState((notices) => notices.filter((other) => other !== notice), true);

export const reportFailure = (error: unknown): void => notify({ tone: 'error', text: messageOf(error) });
