import { create } from 'zustand';
import { messageOf } from '../../host/input-error';

/** How many outboxes still hold something, and why the last write failed. */
export const useSaving = create<{ waiting: number; failure?: string }>(() => ({ waiting: 0 }));

const RETRY_MS = 15_000;

const busy = new Set<Outbox<unknown>>();

export const describeFailure = (error: unknown): string =>
  error instanceof DOMException && error.name === 'QuotaExceededError'
    ? "The browser's storage is full."
    : `The browser could not write to its storage: ${messageOf(error)}`;

/**
 * Holds what is not yet on disk. A write starts at once; what arrives meanwhile goes out together in the next, with
 * only the latest value of each key. After a failure nothing is dropped, and the write is tried again.
 */
export class Outbox<T> {
  readonly waiting = new Map<string, T>();
  private readonly write: () => Promise<void>;
  private draining?: Promise<void>;
  private retry?: ReturnType<typeof setTimeout>;
  private failure?: string;

  constructor(write: (batch: [key: string, value: T][]) => Promise<void>) {
    this.write = async () => {
      const batch = [...this.waiting];
      await write(batch);
      for (const [key, value] of batch) if (this.waiting.get(key) === value) this.waiting.delete(key);
    };
  }

  add(key: string, value: T): void {
    this.waiting.set(key, value);
    // After a failure, each edit would otherwise rewrite the whole backlog.
    if (!this.failure) void this.flush();
  }

  /** Resolves when all is written, or a write has failed. */
  flush(): Promise<void> {
    return (this.draining ??= this.drain());
  }

  private async drain(): Promise<void> {
    clearTimeout(this.retry);
    this.publish();
    // All the changes of one edit are added before this resumes, so they share a transaction.
    await Promise.resolve();
    try {
      while (this.waiting.size) await this.write();
      this.failure = undefined;
    } catch (error) {
      this.failure = describeFailure(error);
      this.retry = setTimeout(() => void this.flush(), RETRY_MS);
    }
    this.draining = undefined;
    this.publish();
  }

  private publish(): void {
    if (this.waiting.size) busy.add(this);
    else busy.delete(this);
    useSaving.setState({ waiting: busy.size, failure: [...busy].find(({ failure }) => failure)?.failure });
  }
}

/** Writes all that is waiting. Resolves to whether everything is now on disk. */
export async function saveNow(): Promise<boolean> {
  do await Promise.all([...busy].map((outbox) => outbox.flush()));
  while (busy.size && !useSaving.getState().failure);
  return busy.size === 0;
}
