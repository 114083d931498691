/** Copies of the user's images, in the origin's private file system. */
import { database } from './database';

async function folder(): Promise<FileSystemDirectoryHandle> {
  const root = await navigator.storage.getDirectory();
  return root.getDirectoryHandle('pinbox-images', { create: true });
}

export async function readCopy(name: string): Promise<File> {
  return (await (await folder()).getFileHandle(name)).getFile();
}

/** The browser writes to a temporary file and swaps it in on closing, so a crash leaves the old content or the new. */
export async function writeFileIn(directory: FileSystemDirectoryHandle, name: string, content: Blob): Promise<void> {
  const handle = await directory.getFileHandle(name, { create: true });
  const stream = await handle.createWritable();
  await stream.write(content);
  await stream.close();
}

export const writeCopy = async (name: string, content: Blob): Promise<void> =>
  writeFileIn(await folder(), name, content);

/** Frees the copies that no project links to. */
export async function sweepCopies(): Promise<void> {
  const directory = await folder();
  // Listed before the links are read: a link is stored before its copy, so another tab's new copy is never swept.
  const names = await Array.fromAsync(directory.keys());
  const linked = new Set((await (await database()).getAll('images')).map((link) => link.copy));
  await Promise.allSettled(names.filter((name) => !linked.has(name)).map((name) => directory.removeEntry(name)));
}

/** Frees what `browserHost` has cached, such as a scene's overviews. It is built again when it is needed. */
export async function emptyCache(): Promise<void> {
  const root = await navigator.storage.getDirectory();
  // It may not exist, or may be in the middle of a write.
  await root.removeEntry('cache', { recursive: true }).catch(() => undefined);
}
