/** Which project this tab has open, and the way from one to another. */
import { create } from 'zustand';
import { InputError, messageOf } from '../../host/input-error';
import { Project } from '../../project/project';
import { reportFailure } from '../notices';
import { startSession } from '../session';
import { refreshCatalogue, rememberForTab, updateEntry } from './catalogue';
import type { JournalLine } from './database';
import { ImageFiles } from './image-files';
import { appendToJournal, keyOfLine, lineOf } from './journal';
import { loadProject } from './load';
import { Outbox, saveNow } from './outbox';
import { ProjectValues } from './values';
import { onHandOverRequest, takeLock, takeLockIfFree } from './writer-lock';

export interface OpenProject {
  state: 'open';
  id: string;
  project: Project;
  images: ImageFiles;
  values: ProjectValues;
  journal: Outbox<JournalLine>;
}

export type Access =
  | OpenProject
  | { state: 'opening' }
  /** Another tab has it. This one opens it as soon as that one lets go. */
  | { state: 'elsewhere'; id: string }
  | { state: 'failed'; reason: string };

export const useAccess = create<Access>(() => ({ state: 'opening' }));

const closers = new Set<() => Promise<void>>();
/** Ends this tab's hold on its project, or its wait for one. */
let letGo = (): void => undefined;
let lastMove: Promise<unknown> = Promise.resolve();

/** Registers work to finish before the open project is left, such as stopping a training and storing its model. */
export function beforeClosing(finish: () => Promise<void>): void {
  closers.add(finish);
}

export function openProject(): OpenProject {
  const access = useAccess.getState();
  if (access.state !== 'open') throw new InputError('No project is open in this tab.');
  return access;
}

/** Moves between projects run one after another. */
function inTurn(move: () => Promise<void>): Promise<void> {
  const done = lastMove.then(move);
  lastMove = done.catch(() => undefined);
  return done;
}

async function leave(): Promise<void> {
  if (useAccess.getState().state === 'open') await Promise.all([...closers].map((finish) => finish()));
  if (!(await saveNow())) {
    throw new InputError('This project has changes that could not be saved, so it stays open in this tab.');
  }
  letGo();
  useAccess.setState({ state: 'opening' }, true);
  startSession('', new Project());
}

async function enter(id: string, release: () => void): Promise<void> {
  letGo = release;
  try {
    const entry = (await refreshCatalogue()).find((other) => other.id === id && !other.deletedAt);
    if (!entry) throw new InputError('This project has been deleted.');
    const project = await loadProject(entry);
    const images = new ImageFiles(id, project);
    await images.load();
    const journal = journalOutbox(id);
    const stopSaving = project.subscribe((edit) => {
      for (const line of edit.map(lineOf)) journal.add(keyOfLine(line), line);
    });
    letGo = () => {
      stopSaving();
      release();
    };
    useAccess.setState({ state: 'open', id, project, images, journal, values: new ProjectValues(id) }, true);
    startSession(id, project);
    // Only the order of the list hangs on this, so full storage must not stop the project from opening.
    await updateEntry(id, { openedAt: Date.now() }).catch(() => undefined);
  } catch (error) {
    letGo();
    useAccess.setState({ state: 'failed', reason: messageOf(error) }, true);
  }
}

function journalOutbox(id: string): Outbox<JournalLine> {
  return new Outbox<JournalLine>((batch) =>
    appendToJournal(
      id,
      batch.map(([, line]) => line),
    ),
  );
}

function waitFor(id: string): void {
  const wait = new AbortController();
  letGo = () => wait.abort();
  useAccess.setState({ state: 'elsewhere', id }, true);
  void takeLock(id, wait.signal).then(
    (release) => release && inTurn(async () => (wait.signal.aborted ? release() : enter(id, release))),
  );
}

/** Saves and closes the open project, then opens another. Rejects, and stays, if saving fails. */
export const switchProject = (id: string): Promise<void> =>
  inTurn(async () => {
    await leave();
    rememberForTab(id);
    const release = await takeLockIfFree(id);
    if (release) await enter(id, release);
    else waitFor(id);
  });

onHandOverRequest((id) => {
  inTurn(async () => {
    const access = useAccess.getState();
    if (access.state !== 'open' || access.id !== id) return;
    await leave();
    waitFor(id);
  }).catch(reportFailure);
});
