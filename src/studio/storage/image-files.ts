import { sum } from 'd3-array';
import { createStore } from 'zustand';
import { InputError } from '../../host/input-error';
import { newId } from '../../project/edit';
import type { Project } from '../../project/project';
import { readCopy, writeCopy } from './copies';
import { database, type ImageLink, keysOf, transact } from './database';
import { Outbox } from './outbox';

/** A larger file is read where it lies, if the browser gave a handle to it. */
const HUGE_BYTES = 512 * 2 ** 20;
/** Copying stops this far short of the quota, because labels cannot be made again and copies can. */
const RESERVE_BYTES = 32 * 2 ** 20;
/** A copy spends most of its time waiting for the disk. */
const COPIES_AT_ONCE = 8;

async function hasRoomFor(bytes: number): Promise<boolean> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  return usage + bytes + RESERVE_BYTES < quota;
}

/** The files behind one project's images. */
export class ImageFiles {
  /** Ids of images whose file cannot be read, or has changed. */
  readonly missing = new Set<string>();
  /** Ids of images that show from the user's file but have no copy, and so will be missing on the next visit. */
  readonly uncopied = new Set<string>();
  /** Rises when either set changes. */
  readonly revision = createStore(() => 0);
  /** Files given during this visit, until they are copied. */
  private readonly given = new Map<string, Blob>();
  private readonly links = new Map<string, ImageLink>();
  private readonly outbox = new Outbox<ImageLink>((batch) => this.store(batch));

  constructor(
    private readonly projectId: string,
    private readonly project: Project,
  ) {}

  /** Reads the links. Those of removed images were kept only for undo, and are dropped. */
  async load(): Promise<void> {
    const { store } = (await database()).transaction('images');
    const range = keysOf(this.projectId);
    const [keys, links] = await Promise.all([store.getAllKeys(range), store.getAll(range)]);
    for (const [i, [, imageId]] of keys.entries()) this.links.set(imageId, links[i]);
    for (const { id } of this.project.all('image')) if (!this.links.has(id)) this.missing.add(id);
    const unused = keys.filter(([, imageId]) => !this.project.get('image', imageId));
    if (!unused.length) return;
    await transact(['images'], (transaction) =>
      Promise.all(unused.map((key) => transaction.objectStore('images').delete(key))),
    );
  }

  add(imageId: string, file: Blob, handle?: FileSystemFileHandle): void {
    const link = handle && file.size > HUGE_BYTES ? { handle } : { copy: newId() };
    this.given.set(imageId, file);
    this.links.set(imageId, link);
    this.outbox.add(imageId, link);
    this.mark(this.missing, imageId, false);
  }

  async file(imageId: string): Promise<Blob> {
    const stored = this.given.has(imageId) ? undefined : await this.stored(imageId);
    // Asked again, since a file may have been given meanwhile.
    const file = stored ?? this.given.get(imageId);
    this.mark(this.missing, imageId, !file);
    if (file) return file;
    const reason = 'the file is missing or has changed. Its labels are kept: link the image again to see it.';
    throw new InputError(reason, { file: this.project.get('image', imageId)?.name ?? imageId });
  }

  /** The user's own files among the missing ones. A browser forgets its permission to read them. */
  missingHandles(): FileSystemFileHandle[] {
    return [...this.missing].flatMap((imageId) => this.links.get(imageId)?.handle ?? []);
  }

  private async stored(imageId: string): Promise<File | undefined> {
    const { copy, handle } = this.links.get(imageId) ?? {};
    const file = await (copy ? readCopy(copy) : handle?.getFile())?.catch(() => undefined);
    const bytes = this.project.get('image', imageId)?.bytes ?? file?.size;
    return file?.size === bytes ? file : undefined;
  }

  private mark(ids: Set<string>, imageId: string, present: boolean): void {
    if (ids.has(imageId) === present) return;
    if (present) ids.add(imageId);
    else ids.delete(imageId);
    this.revision.setState((revision) => revision + 1, true);
  }

  private async store(batch: [imageId: string, link: ImageLink][]): Promise<void> {
    await transact(['images'], (transaction) =>
      Promise.all(batch.map(([id, link]) => transaction.objectStore('images').put(link, [this.projectId, id]))),
    );
    const copies = batch.flatMap(([imageId, { copy }]) => {
      const file = this.given.get(imageId);
      return copy && file ? [{ imageId, name: copy, file }] : [];
    });
    for (let start = 0; start < copies.length; start += COPIES_AT_ONCE) {
      const group = copies.slice(start, start + COPIES_AT_ONCE);
      const fits = await hasRoomFor(sum(group, ({ file }) => file.size));
      await Promise.all(
        group.map(async ({ imageId, name, file }) => {
          const copied =
            fits &&
            (await writeCopy(name, file).then(
              () => true,
              () => false,
            ));
          if (copied && this.links.get(imageId)?.copy === name) this.given.delete(imageId);
          this.mark(this.uncopied, imageId, !copied);
        }),
      );
    }
  }
}
