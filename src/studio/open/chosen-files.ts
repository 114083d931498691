/** The three ways in which a browser hands over files, brought to one form. */

export interface ChosenFile {
  /** The path below the folder or zip that was opened. */
  name: string;
  blob: Blob;
  /** With one, a huge file is read where it lies on later visits too. */
  handle?: FileSystemFileHandle;
}

const belowTopFolder = (path: string) => path.slice(path.indexOf('/') + 1);

export const filesOfInput = (files: FileList): ChosenFile[] =>
  Array.from(files, (file) => ({ name: belowTopFolder(file.webkitRelativePath || file.name), blob: file }));

export const canPickHandles = 'showOpenFilePicker' in globalThis;

export async function pickHandles(): Promise<ChosenFile[]> {
  // It rejects when the user cancels.
  const handles = await showOpenFilePicker({ multiple: true }).catch(() => []);
  return Promise.all(handles.map(async (handle) => ({ name: handle.name, blob: await handle.getFile(), handle })));
}

async function filesUnder(entry: FileSystemEntry): Promise<ChosenFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ChosenFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push((await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** Must be called during the drop event: the items are emptied after it. */
export async function filesOfDrop({ items }: DataTransfer): Promise<ChosenFile[]> {
  const alone = items.length === 1;
  const found = Array.from(items, async (item): Promise<ChosenFile[]> => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) {
      return (await filesUnder(entry)).map((file) => (alone ? { ...file, name: belowTopFolder(file.name) } : file));
    }
    const handle = entry && canPickHandles ? await item.getAsFileSystemHandle() : undefined;
    return blob ? [{ name: blob.name, blob, handle: handle instanceof FileSystemFileHandle ? handle : undefined }] : [];
  });
  return (await Promise.all(found)).flat();
}
