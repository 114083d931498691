/** Which images share a file of copies. Making a file costs a browser milliseconds, whatever its size. */
import { newId } from '../../project/edit';

/** Also the most that one image can keep from being freed, since a pack goes only with the last of its images. */
const PACK_BYTES = 8 * 2 ** 20;

export interface Pack<T> {
  /** The file's name. */
  name: string;
  /** Each with the byte that it starts at. */
  members: (T & { start: number })[];
  bytes: number;
}

/** In order. A file larger than `mostBytes` has a pack to itself. */
export function packsOf<T extends { file: Blob }>(items: readonly T[], mostBytes = PACK_BYTES): Pack<T>[] {
  const packs: Pack<T>[] = [];
  for (const item of items) {
    let pack = packs.at(-1);
    if (!pack || pack.bytes + item.file.size > mostBytes) packs.push((pack = { name: newId(), members: [], bytes: 0 }));
    pack.members.push({ ...item, start: pack.bytes });
    pack.bytes += item.file.size;
  }
  return packs;
}
