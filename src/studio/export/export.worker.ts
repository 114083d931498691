/** Writes an export and zips it, off the page's thread. */
import { expose } from 'comlink';
import { writeZip } from '../../formats/archive/zip';
import type { ExportOptions } from '../../formats/export/plan';
import { createImagery } from '../../imagery/open';
import { exportLabels } from '../../jobs/export';
import { browserHost as host } from '../host';
import { type FileOf, sourcesThrough } from '../workers/imagery';
import { projectCopy } from '../workers/project-copy';

const { addRecords, takeProject } = projectCopy();

const api = {
  addRecords,

  async zip(options: ExportOptions, fileOf: FileOf, onProgress: (share: number) => void) {
    const sourceOf = sourcesThrough(fileOf);
    const context = { project: takeProject(), imagery: createImagery(host, sourceOf), sourceOf, host };
    const { report, names, files } = exportLabels(context, options);
    async function* watched() {
      // Each report makes the page draw, so there are a hundred at most.
      const every = Math.ceil(names.length / 100);
      let done = 0;
      for await (const file of files) {
        if (done++ % every === 0) onProgress(done / names.length);
        yield file;
      }
    }
    return { report, zip: await writeZip(watched()) };
  },
};

export type ExportApi = typeof api;

expose(api);
