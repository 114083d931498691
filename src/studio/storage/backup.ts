/** A browser may clear storage that it has not agreed to keep. Then the user is reminded to make a backup. */
import { create } from 'zustand';
import { useAccess } from './open-project';

/** How much work may be at risk before the reminder shows. */
const GRACE_MS = 5 * 60_000;

/** `persisted` is unknown until the first edit: some browsers ask the user, which is no way to greet them. */
export const useBackup = create<{ persisted?: boolean; due: boolean }>(() => ({ due: false }));

let reminder: ReturnType<typeof setTimeout> | undefined;
let asked: Promise<void> | undefined;

export function noteBackup(): void {
  clearTimeout(reminder);
  reminder = undefined;
  useBackup.setState({ due: false });
}

/** Not again until the next backup or the next visit. */
export const dismissReminder = (): void => useBackup.setState({ due: false });

function noteEdit(): void {
  asked ??= navigator.storage.persist().then((persisted) => useBackup.setState({ persisted }));
  reminder ??= setTimeout(() => useBackup.setState(({ persisted }) => ({ due: !persisted })), GRACE_MS);
}

export function watchForBackups(): void {
  useAccess.subscribe((access) => {
    noteBackup();
    if (access.state === 'open') access.project.subscribe(noteEdit);
  });
}
