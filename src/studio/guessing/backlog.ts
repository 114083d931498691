import type { ObjectRecord } from '../../project/records';

interface Waiting {
  ids: Set<string>;
  /** Oldest first. It may still hold ids that were deleted. */
  arrivals: string[];
}

/** Ids of objects that wait for a box, by image. */
export class Backlog {
  private readonly byImage = new Map<string, Waiting>();

  has(imageId: string | undefined): boolean {
    return this.byImage.has(imageId ?? '');
  }

  add({ id, imageId }: ObjectRecord): void {
    const waiting = this.byImage.get(imageId) ?? { ids: new Set<string>(), arrivals: [] };
    waiting.ids.add(id);
    waiting.arrivals.push(id);
    this.byImage.set(imageId, waiting);
  }

  delete({ id, imageId }: ObjectRecord): void {
    const ids = this.byImage.get(imageId)?.ids;
    if (ids?.delete(id) && !ids.size) this.byImage.delete(imageId);
  }

  /** Removes and returns up to `most` objects of one image: of `preferred` if it has any. The newest come first. */
  take(preferred: string | undefined, most = Infinity): { imageId: string; ids: string[] } | undefined {
    const imageId = this.has(preferred) ? preferred : this.byImage.keys().next().value;
    const waiting = this.byImage.get(imageId ?? '');
    if (!imageId || !waiting) return undefined;
    const ids: string[] = [];
    while (waiting.ids.size && ids.length < most) {
      const id = waiting.arrivals.pop() as string;
      if (waiting.ids.delete(id)) ids.push(id);
    }
    if (!waiting.ids.size) this.byImage.delete(imageId);
    return { imageId, ids };
  }
}
