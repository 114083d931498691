import * as z from 'zod';
import { newId } from '../../project/edit';
import { notify } from '../notices';
import { database, keysOf, transact } from './database';
import { Outbox } from './outbox';

/** Values under these keys are model files, and travel in archives. */
export const MODEL_PREFIX = 'model/';

const VERSION = 1;
const envelope = z.object({ version: z.int(), value: z.unknown().optional() });

/** A value in the form that `recall` reads. */
export const versioned = (value: unknown): z.infer<typeof envelope> => ({ version: VERSION, value });

const UNREADABLE = 'Some of this project’s runs, disputes or merge history';
const NEWER = `${UNREADABLE} were saved by a newer Pinbox, and cannot be used or replaced. Update Pinbox to use them.`;
const DAMAGED = `${UNREADABLE} were damaged, and have been set aside. Your labels are not affected.`;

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
  /** Keys whose values a newer Pinbox wrote. They are never written. */
  private readonly newer = new Set<string>();
  private readonly told = new Set<string>();

  constructor(private readonly projectId: string) {}

  async get<T>(key: string): Promise<T | undefined> {
    const { waiting } = this.outbox;
    return (waiting.has(key) ? waiting.get(key) : await (await database()).get('values', [this.projectId, key])) as T;
  }

  /** Never rejects: a failure shows in the save state, and the write is tried again. */
  put(key: string, value: unknown): Promise<void> {
    if (!this.newer.has(key)) this.outbox.add(key, value);
    return this.outbox.flush();
  }

  keep(key: string, value: unknown): Promise<void> {
    return this.put(key, versioned(value));
  }

  /** Reads what `keep` wrote. A newer or damaged value reads as absent, but stays on the disk, and the user is told. */
  async recall<T>(key: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const stored = await this.get(key);
    if (stored === undefined) return undefined;
    const { version = 0, value } = envelope.safeParse(stored).data ?? {};
    if (version === VERSION && schema.safeParse(value).success) return value as T;
    if (version > VERSION) this.newer.add(key);
    else await Promise.all([this.put(`damaged/${newId()}/${key}`, stored), this.delete(key)]);
    this.tellOnce(version > VERSION ? NEWER : DAMAGED);
    return undefined;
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

  private tellOnce(text: string): void {
    if (!this.told.has(text)) notify({ tone: 'error', text });
    this.told.add(text);
  }
}
