/** Reads and merges labels off the page's thread, on a copy of the project. */
import { expose } from 'comlink';
import { type Answers, applyFindings } from '../../formats/import/apply';
import { findLabels } from '../../formats/import/find';
import type { Findings } from '../../formats/import/findings';
import { previewOf } from '../../formats/import/preview';
import type { Edit } from '../../project/edit';
import type { ImageRecord } from '../../project/records';
import type { ChosenFile } from '../open/chosen-files';
import { projectCopy } from '../workers/project-copy';

const { addRecords, takeProject } = projectCopy();
let findings: Findings;
let edit: Edit = [];

const api = {
  addRecords,

  /** Returns the ids of the images that have labels in the files. */
  async read(chosen: ChosenFile[], images: ImageRecord[]): Promise<string[]> {
    const files = chosen.map(({ name, blob }) => ({
      name,
      size: blob.size,
      role: 'found' as const,
      blob: () => Promise.resolve(blob),
    }));
    findings = await findLabels(files, images);
    return [...new Set(findings.batches.map(({ imageId }) => imageId))];
  },

  preview: () => previewOf(findings, takeProject()),

  /** Returns the length of the edit, to be fetched in slices. */
  merge: (answers: Answers): number => (edit = applyFindings(takeProject(), findings, answers)).length,

  slice: (from: number, to: number): Edit => edit.slice(from, to),
};

export type ImportApi = typeof api;

expose(api);
