/** Keeps an archive of the open project's labels up to date in a folder of the user's. */
import { create } from 'zustand';
import { messageOf } from '../../host/input-error';
import { entryOf, updateEntry } from '../storage/catalogue';
import { writeFileIn } from '../storage/copies';
import { beforeClosing, type OpenProject, openProject, useAccess } from '../storage/open-project';

const PAUSE_MS = 2000;
/** The whole project is written each time, so a large one waits this many times as long as its last write took. */
const REST_FACTOR = 20;

/** `problem` says why the copy has fallen behind. */
export const useLiveCopy = create<{ folder?: FileSystemDirectoryHandle; problem?: string }>(() => ({}));

export const canKeepLiveCopy = 'showDirectoryPicker' in window;

let timer: ReturnType<typeof setTimeout> | undefined;
let pause = PAUSE_MS;
let writing = Promise.resolve();

async function write(open: OpenProject, folder: FileSystemDirectoryHandle): Promise<void> {
  if ((await folder.queryPermission({ mode: 'readwrite' })) !== 'granted') {
    throw new Error('the browser needs your permission again');
  }
  const started = performance.now();
  const [{ labelsArchive }, { archiveFileName }, { writeArchive }] = await Promise.all([
    import('./snapshot'),
    import('../../formats/archive/layout'),
    import('../../formats/archive/write'),
  ]);
  const archive = await labelsArchive(open, open.project.images());
  // The id keeps it off any other file in the folder, such as the archive that this project came from.
  await writeFileIn(folder, archiveFileName(`${archive.name} (live ${open.id})`), await writeArchive(archive));
  pause = Math.max(PAUSE_MS, REST_FACTOR * (performance.now() - started));
}

function writeNow(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  const [access, { folder }] = [useAccess.getState(), useLiveCopy.getState()];
  if (access.state !== 'open' || !folder) return writing;
  return (writing = writing
    .then(() => write(access, folder))
    .then(() => undefined, messageOf)
    .then((problem) => useLiveCopy.setState({ problem })));
}

function writeSoon(): void {
  if (useLiveCopy.getState().folder) timer ??= setTimeout(() => void writeNow(), pause);
}

export function followOpenProject(): void {
  beforeClosing(() => (timer === undefined ? writing : writeNow()));
  useAccess.subscribe((access) => {
    useLiveCopy.setState({ folder: access.state === 'open' ? entryOf(access.id)?.folder : undefined }, true);
    if (access.state !== 'open') return;
    pause = PAUSE_MS;
    access.project.subscribe(writeSoon);
    writeSoon();
  });
}

export async function setLiveFolder(folder: FileSystemDirectoryHandle | undefined): Promise<void> {
  useLiveCopy.setState({ folder }, true);
  await Promise.all([writeNow(), updateEntry(openProject().id, { folder })]);
}

export async function pickLiveFolder(): Promise<void> {
  // The picker rejects when it is cancelled.
  const folder = await showDirectoryPicker({ id: 'live-copy', mode: 'readwrite' }).catch(() => undefined);
  if (folder) await setLiveFolder(folder);
}

export async function resumeLiveCopy(): Promise<void> {
  await useLiveCopy.getState().folder?.requestPermission({ mode: 'readwrite' });
  await writeNow();
}
