import { type Remote, wrap } from 'comlink';

/** A worker that starts on first use. If it crashes, its open calls fail, and the next call starts another. */
export class RemoteWorker<Api> {
  private running?: { worker: Worker; api: Remote<Api> };
  private readonly openCalls = new Set<(error: Error) => void>();

  constructor(private readonly spawn: () => Worker) {}

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const { api } = (this.running ??= this.start());
    return new Promise<T>((resolve, reject) => {
      this.openCalls.add(reject);
      void use(api)
        .then(resolve, reject)
        .finally(() => this.openCalls.delete(reject));
    });
  }

  end(reason = 'the worker was ended'): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.openCalls) reject(new Error(reason));
    this.openCalls.clear();
  }

  private start() {
    const worker = this.spawn();
    worker.addEventListener('error', ({ message }) => this.end(`the worker crashed${message ? ` (${message})` : ''}`));
    return { worker, api: wrap<Api>(worker) };
  }
}

/** An error from a worker keeps its name, but not its class. */
export const isInputError = (error: unknown): boolean => error instanceof Error && error.name === 'InputError';
