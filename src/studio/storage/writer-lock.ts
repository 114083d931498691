/** One tab writes a project. Another waits for its Web Lock, and may ask for it. */
const requests = new BroadcastChannel('pinbox-hand-over');

/** A page that has just been reloaded may still hold the lock for a moment. */
const PATIENCE_MS = 1000;

const lockName = (projectId: string): string => `pinbox-project-${projectId}`;

export const askForHandOver = (projectId: string): void => requests.postMessage(projectId);

export function onHandOverRequest(listener: (projectId: string) => void): void {
  requests.onmessage = ({ data }: MessageEvent<string>) => listener(data);
}

/** Resolves to the function that releases the lock, or to nothing if `signal` aborts first. */
export function takeLock(projectId: string, signal: AbortSignal): Promise<(() => void) | undefined> {
  return new Promise((granted) => {
    navigator.locks
      .request(lockName(projectId), { signal }, () => new Promise<void>((release) => granted(release)))
      .catch(() => granted(undefined));
  });
}

export const takeLockIfFree = (projectId: string): Promise<(() => void) | undefined> =>
  takeLock(projectId, AbortSignal.timeout(PATIENCE_MS));
