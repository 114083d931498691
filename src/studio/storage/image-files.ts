import { sum } from 'd3-array';
import { createStore } from 'zustand';
import { InputError } from '../../host/input-error';
import type { Project } from '../../project/project';
import { readCopy, writeCopy } from './copies';
import { database, type ImageLink, keysOf, transact } from './database';
import { Outbox } from './outbox';
import { type Pack, packsOf } from './packs';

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

interface Arrival {
  imageId: string;
  file: Blob;
  /** Only for a file that is not to be copied. */
  handle?: FileSystemFileHandle;
}

const linksInto = ({ name, members }: Pack<Arrival>) =>
  members.map(({ imageId, file, start }): [string, ImageLink] => [
    imageId,
    members.length > 1 ? { copy: name, range: [start, start + file.size] } : { copy: name },
  ]);

/** Resolves to whether it was written. */
const writePack = ({ name, members }: Pack<Arrival>): Promise<boolean> =>
  writeCopy(name, new Blob(members.map(({ file }) => file))).then(
    () => true,
    () => false,
  );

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
  /** Those that have been opened, by name. */
  private readonly packs = new Map<string, File>();
  private readonly outbox = new Outbox<Arrival>((batch) => this.store(batch.map(([, arrival]) => arrival)));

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
    this.given.set(imageId, file);
    this.outbox.add(imageId, { imageId, file, handle: file.size > HUGE_BYTES ? handle : undefined });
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

  private async stored(imageId: string): Promise<Blob | undefined> {
    const { copy, range, handle } = this.links.get(imageId) ?? {};
    const file = await (copy ? this.copied(copy, range) : handle?.getFile())?.catch(() => undefined);
    const bytes = this.project.get('image', imageId)?.bytes ?? file?.size;
    return file?.size === bytes ? file : undefined;
  }

  private async copied(name: string, range: ImageLink['range']): Promise<Blob> {
    if (!range) return readCopy(name);
    const pack = this.packs.get(name) ?? (await readCopy(name));
    // It is empty until it has been written, and never changes after that.
    if (pack.size) this.packs.set(name, pack);
    return pack.slice(...range);
  }

  private mark(ids: Set<string>, imageId: string, present: boolean): void {
    if (ids.has(imageId) === present) return;
    if (present) ids.add(imageId);
    else ids.delete(imageId);
    this.revision.setState((revision) => revision + 1, true);
  }

  private async store(batch: Arrival[]): Promise<void> {
    // When a batch is tried again, those that were copied keep their copies.
    const arrivals = batch.filter(({ imageId, file }) => this.given.get(imageId) === file);
    await this.link(arrivals.flatMap(({ imageId, handle }) => (handle ? [[imageId, { handle }] as const] : [])));
    const failed = await this.copy(packsOf(arrivals.filter(({ handle }) => !handle)));
    // One file that cannot be read, or does not fit, must not cost the rest of its pack their copies.
    const shared = failed.flatMap(({ members }) => (members.length > 1 ? members : []));
    await this.copy(packsOf(shared, 0));
  }

  private async link(links: (readonly [imageId: string, link: ImageLink])[]): Promise<void> {
    if (!links.length) return;
    await transact(['images'], (transaction) =>
      Promise.all(links.map(([id, link]) => transaction.objectStore('images').put(link, [this.projectId, id]))),
    );
    for (const [id, link] of links) this.links.set(id, link);
  }

  /** Returns the packs that could not be written. */
  private async copy(packs: Pack<Arrival>[]): Promise<Pack<Arrival>[]> {
    await this.link(packs.flatMap(linksInto));
    const failed: Pack<Arrival>[] = [];
    for (let start = 0; start < packs.length; start += COPIES_AT_ONCE) {
      const group = packs.slice(start, start + COPIES_AT_ONCE);
      const fits = await hasRoomFor(sum(group, ({ bytes }) => bytes));
      await Promise.all(
        group.map(async (pack) => {
          const copied = fits && (await writePack(pack));
          if (!copied) failed.push(pack);
          for (const { imageId, file } of pack.members) {
            if (copied && this.given.get(imageId) === file) this.given.delete(imageId);
            this.mark(this.uncopied, imageId, !copied);
          }
        }),
      );
    }
    return failed;
  }
}
