/** The only place in the studio where jobs run: one at a time, an event for each call of `next`. */
import { expose } from 'comlink';
import type { Imagery } from '../../imagery/imagery';
import type { JobContext } from '../../jobs/context';
import { detect } from '../../jobs/detect';
import type { Job, JobEvent, Watch } from '../../jobs/events';
import { label } from '../../jobs/label';
import { train } from '../../jobs/train';
import { browserHost } from '../host';
import { type FileOf, workerImagery } from '../workers/imagery';
import { projectCopy, RECORDS_PER_MESSAGE } from '../workers/project-copy';
import type { JobRequest } from './request';

const { addRecords, takeProject } = projectCopy();
let imagery: Imagery | undefined;
let job: Job | undefined;
let stopper = new AbortController();
let watched: Watch = {};

function jobFor(context: JobContext, request: JobRequest): Job {
  if (request.job === 'label') return label(context, request.options);
  return request.job === 'train' ? train(context, request.options) : detect(context, request.options);
}

async function* withBoxesInChunks(events: Job): Job {
  for await (const event of events) {
    if (event.type !== 'boxes') yield event;
    else
      for (let at = 0; at < event.boxes.length; at += RECORDS_PER_MESSAGE) {
        yield { type: 'boxes', boxes: event.boxes.slice(at, at + RECORDS_PER_MESSAGE) };
      }
  }
}

const api = {
  addRecords,

  /** Starts a job on the records added since the last one. */
  start(request: JobRequest, fileOf: FileOf): void {
    imagery ??= workerImagery(fileOf);
    stopper = new AbortController();
    const { backend } = request;
    const project = takeProject();
    const context = { project, imagery, backend, cache: browserHost.cache, stop: stopper.signal, watch: () => watched };
    job = withBoxesInChunks(jobFor(context, request));
  },

  /** Nothing once the job is over. */
  async next(watch: Watch, stop: boolean): Promise<JobEvent | undefined> {
    watched = watch;
    if (stop) stopper.abort();
    const result = await job?.next();
    return result?.done === false ? result.value : undefined;
  },

  async close(): Promise<void> {
    await job?.return();
  },
};

export type JobsApi = typeof api;

expose(api);
