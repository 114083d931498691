import type { ObjectRecord } from '../../project/records';

/** Ids of objects that wait for a box, by image. */
export class Backlog {
  private readonly byImage = new Map<string, Set<string>>();

  has(imageId: string | undefined): boolean {
    return this.byImage.has(imageId ?? '');
  }

  add({ id, imageId }: ObjectRecord): void {
    this.byImage.set(imageId, (this.byImage.get(imageId) ?? new Set<string>()).add(id));
  }

  delete({ id, imageId }: ObjectRecord): void {
    const ids = this.byImage.get(imageId);
    if (ids?.delete(id) && !ids.size) this.byImage.delete(imageId);
  }

  /** Removes and returns up to `most` objects of one image: of `preferred` if it has any. The newest come first. */
  take(preferred: string | undefined, most = Infinity): { imageId: string; ids: string[] } | undefined {
    const imageId = this.has(preferred) ? preferred : this.byImage.keys().next().value;
    const waiting = this.byImage.get(imageId ?? '');
    if (!imageId || !waiting) return undefined;
    const ids = [...waiting].slice(-most).reverse();
    for (const id of ids) waiting.delete(id);
    if (!waiting.size) this.byImage.delete(imageId);
    return { imageId, ids };
  }
}
