/** The layout of the browser's database. All projects share it, and every key starts with a project's id. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import type { ProjectRecord, RecordKind } from '../../project/records';

export interface ProjectEntry {
  id: string;
  name: string;
  /** The format of the project's records. */
  version: number;
  /** Times are in milliseconds since 1970. */
  openedAt: number;
  deletedAt?: number;
  /** Where a live copy of the labels is kept. */
  folder?: FileSystemDirectoryHandle;
}

/** A record as it now is, or the name of one that is gone. */
export type JournalLine = ProjectRecord | { kind: RecordKind; id: string; gone: true };

/** Where an image's bytes are. */
export interface ImageLink {
  /** A file name in the origin's private file system. Duplicated projects share the file. */
  copy?: string;
  /** The bytes of that file that are this image's, where it holds several. */
  range?: [start: number, end: number];
  /** The user's own file. */
  handle?: FileSystemFileHandle;
}

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectEntry };
  journal: { key: [projectId: string, page: number]; value: JournalLine[] };
  images: { key: [projectId: string, imageId: string]; value: ImageLink };
  values: { key: [projectId: string, key: string]; value: unknown };
}

type Store = StoreNames<Schema>;

/** The stores that hold a project's contents. */
export const CONTENT_STORES = ['journal', 'images', 'values'] as const;

const LAYOUT_VERSION = 1;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  return (connection ??= openDB<Schema>('pinbox', LAYOUT_VERSION, {
    upgrade(db) {
      db.createObjectStore('projects', { keyPath: 'id' });
      for (const store of CONTENT_STORES) db.createObjectStore(store);
    },
    // The browser drops the connection when its storage process fails. The next attempt to save makes a new one.
    terminated: () => (connection = undefined),
  }));
}

/** Every key of one project. An array sorts after all numbers and strings. */
export const keysOf = (projectId: string): IDBKeyRange => IDBKeyRange.bound([projectId], [projectId, []]);

export type Writing<S extends Store> = IDBPTransaction<Schema, S[], 'readwrite'>;

/** Runs `work` as one transaction, and resolves only when it is on the disk. */
export async function transact<S extends Store>(
  stores: readonly S[],
  work: (transaction: Writing<S>) => Promise<unknown>,
): Promise<void> {
  const transaction = (await database()).transaction([...stores], 'readwrite', { durability: 'strict' });
  async function allOrNothing() {
    try {
      await work(transaction);
    } catch (error) {
      // A failed request aborts the transaction by itself. Anything else that is thrown would let it commit half done.
      if (!transaction.error) transaction.abort();
      throw error;
    }
  }
  await Promise.all([transaction.done, allOrNothing()]);
}
