import { database, keysOf, transact } from './database';
import { Outbox } from './outbox';

/** Values under these keys are model files, and travel in archives. */
export const MODEL_PREFIX = 'model/';

/** `undefined` deletes a key. */
export const writeValues = (projectId: string, batch: [key: string, value: unknown][]): Promise<void> =>
  transact(['values'], (transaction) => {
    const store = transaction.objectStore('values');
    return Promise.all(
      batch.map(([key, value]) =>
        value === undefined ? store.delete([projectId, key]) : store.put(value, [projectId, key]),
      ),
    );
  });

/** Cloneable values kept with one project. One that could not be written can still be read, and so exported. */
export class ProjectValues {
  private readonly outbox = new Outbox<unknown>((batch) => writeValues(this.projectId, batch));

  constructor(private readonly projectId: string) {}

  async get<T>(key: string): Promise<T | undefined> {
    const { waiting } = this.outbox;
    return (waiting.has(key) ? waiting.get(key) : await (await database()).get('values', [this.projectId, key])) as T;
  }

  /** Never rejects: a failure shows in the save state, and the write is tried again. */
  put(key: string, value: unknown): Promise<void> {
    this.outbox.add(key, value);
    return this.outbox.flush();
  }

  delete(key: string): Promise<void> {
    return this.put(key, undefined);
  }

  /** The keys that start with `prefix`, in order. */
  async list(prefix = ''): Promise<string[]> {
    const waiting = [...this.outbox.waiting];
    const keys = new Set((await (await database()).getAllKeys('values', keysOf(this.projectId))).map(([, key]) => key));
    for (const [key, value] of waiting) {
      if (value === undefined) keys.delete(key);
      else keys.add(key);
    }
    return [...keys].filter((key) => key.startsWith(prefix)).sort();
  }
}
