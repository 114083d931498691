import { create } from 'zustand';
import { InputError } from '../../host/input-error';
import { newId } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ImageRecord } from '../../project/records';
import { readCopy, writeCopy } from './copies';
import { database, type ImageLink, keysOf, transact } from './database';
import { Outbox } from './outbox';

/** A larger file is read where it lies, if the browser gave a handle to it. */
const HUGE_BYTES = 512 * 2 ** 20;
/** Copying stops this far short of the quota, because labels cannot be made again and copies can. */
const RESERVE_BYTES = 64 * 2 ** 20;

/** Ids of the open project's images whose file cannot be read, or has changed. */
export const useMissingImages = create<ReadonlySet<string>>(() => new Set());
/** How many images are shown from the user's file but have no copy, and so will need linking on the next visit. */
export const useUncopiedImages = create<number>(() => 0);

function setMissing(imageId: string, missing: boolean): void {
  if (useMissingImages.getState().has(imageId) === missing) return;
  const ids = new Set(useMissingImages.getState());
  if (missing) ids.add(imageId);
  else ids.delete(imageId);
  useMissingImages.setState(ids, true);
}

async function hasRoomFor(bytes: number): Promise<boolean> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  return usage + bytes + RESERVE_BYTES < quota;
}

/** The files behind one project's images. */
export class ImageFiles {
  /** Files given during this visit, until they are copied. */
  private readonly given = new Map<string, Blob>();
  private readonly outbox = new Outbox<ImageLink>((batch) => this.store(batch));

  constructor(
    private readonly projectId: string,
    private readonly project: Project,
    private readonly links: Map<string, ImageLink>,
  ) {}

  static async load(projectId: string, project: Project): Promise<ImageFiles> {
    const { store } = (await database()).transaction('images');
    const [keys, links] = await Promise.all([store.getAllKeys(keysOf(projectId)), store.getAll(keysOf(projectId))]);
    return new ImageFiles(projectId, project, new Map(keys.map(([, imageId], i) => [imageId, links[i]])));
  }

  add(imageId: string, file: Blob, handle?: FileSystemFileHandle): void {
    const link = handle && file.size > HUGE_BYTES ? { handle } : { copy: newId() };
    this.given.set(imageId, file);
    this.links.set(imageId, link);
    this.outbox.add(imageId, link);
    setMissing(imageId, false);
  }

  async file(imageId: string): Promise<Blob> {
    const given = this.given.get(imageId);
    if (given) return given;
    const image = this.project.get('image', imageId);
    const file = await this.linkedFile(imageId).catch(() => undefined);
    const usable = file !== undefined && (!image || file.size === image.bytes);
    setMissing(imageId, !usable);
    if (usable) return file;
    const reason = 'the file is missing or has changed. Its labels are kept: link the image again to see it.';
    throw new InputError(reason, { file: image?.name ?? imageId });
  }

  handleOf(image: ImageRecord): FileSystemFileHandle | undefined {
    return this.links.get(image.id)?.handle;
  }

  private async linkedFile(imageId: string): Promise<File | undefined> {
    const { copy, handle } = this.links.get(imageId) ?? {};
    return copy ? readCopy(copy) : handle?.getFile();
  }

  private async store(batch: [imageId: string, link: ImageLink][]): Promise<void> {
    await transact(['images'], (transaction) =>
      Promise.all(batch.map(([id, link]) => transaction.objectStore('images').put(link, [this.projectId, id]))),
    );
    for (const [imageId, { copy }] of batch) if (copy) await this.copy(imageId, copy);
  }

  private async copy(imageId: string, name: string): Promise<void> {
    const file = this.given.get(imageId);
    if (!file) return;
    try {
      if (!(await hasRoomFor(file.size))) throw new Error('no room');
      await writeCopy(name, file);
      if (this.links.get(imageId)?.copy === name) this.given.delete(imageId);
    } catch {
      useUncopiedImages.setState((count) => count + 1, true);
    }
  }
}
