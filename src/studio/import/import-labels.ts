/** An import's way from chosen files, past the user's eyes, into the project. */
import { create } from 'zustand';
import type { Answers } from '../../formats/import/apply';
import type { Preview } from '../../formats/import/preview';
import type { Edit } from '../../project/edit';
import type { Project } from '../../project/project';
import type { ProjectRecord } from '../../project/records';
import { notify, reportFailure } from '../notices';
import type { ChosenFile } from '../open/chosen-files';
import { commit, currentProject } from '../session';
import { counted } from '../ui/words';
import { RECORDS_PER_MESSAGE, sendRecords } from '../workers/project-copy';
import { RemoteWorker } from '../workers/remote';
import { openImage, useWorkspace } from '../workspace';
import type { ImportApi } from './import.worker';

export type ImportStep = { cancel: () => void } & (
  { step: 'reading' | 'adding' } | { step: 'asking'; preview: Preview; answer: (answers: Answers) => void }
);

export const useImport = create<ImportStep | undefined>(() => undefined);

/** All that merging needs: the classes, the images, and what lies on those that get labels. */
function recordsFor(project: Project, imageIds: string[]): ProjectRecord[] {
  const placed = imageIds.flatMap((id) =>
    (['object', 'suggestion', 'area'] as const).flatMap((kind) => project.onImage(kind, id)),
  );
  return [
    ...project.all('class'),
    ...project.all('image'),
    ...placed,
    ...placed.flatMap(({ id }) => project.get('machine', id) ?? []),
  ];
}

async function fetchEdit(worker: RemoteWorker<ImportApi>, answers: Answers): Promise<Edit> {
  const length = await worker.call((api) => api.merge(answers));
  const slices: Edit[] = [];
  for (let at = 0; at < length; at += RECORDS_PER_MESSAGE)
    slices.push(await worker.call((api) => api.slice(at, at + RECORDS_PER_MESSAGE)));
  return slices.flat();
}

function tellNothingFound({ notes }: Preview): void {
  notify({
    tone: 'info',
    text: 'Some files are neither images nor labels, and were passed over.',
    details: notes.flatMap(({ examples }) => examples),
  });
}

async function runImport(
  files: ChosenFile[],
  worker: RemoteWorker<ImportApi>,
  cancelled: AbortController,
): Promise<void> {
  const project = currentProject();
  const cancel = () => cancelled.abort();
  useImport.setState({ step: 'reading', cancel }, true);
  const imageIds = await worker.call((api) =>
    api.read(
      files.map(({ name, blob }) => ({ name, blob })),
      project.images(),
    ),
  );
  await sendRecords(worker, recordsFor(project, imageIds));
  const preview = await worker.call((api) => api.preview());
  if (!preview.formats.size && !preview.faults.length && !imageIds.length) return tellNothingFound(preview);

  const answers = await new Promise<Answers>((answer, reject) => {
    cancelled.signal.addEventListener('abort', () => reject(new Error('cancelled')));
    useImport.setState({ step: 'asking', preview, answer, cancel }, true);
  });
  useImport.setState({ step: 'adding', cancel }, true);
  await sendRecords(worker, recordsFor(project, imageIds));
  const edit = await fetchEdit(worker, answers);
  if (project !== currentProject()) throw new Error('Another project was opened, so the labels were not imported.');
  commit(edit);
  notify({
    tone: 'info',
    text: edit.length
      ? `Imported labels for ${counted(preview.found.images, 'image')}.`
      : 'The project has these labels already. Nothing changed.',
  });
  if (edit.length && imageIds.length && !imageIds.includes(useWorkspace.getState().imageId ?? ''))
    openImage(imageIds[0]);
}

let queue = Promise.resolve();

/** Nothing changes until the user has seen what was found, and then all of it is one undo step. */
export function importLabels(files: ChosenFile[]): Promise<void> {
  return (queue = queue.then(async () => {
    const worker = new RemoteWorker<ImportApi>(
      () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
    );
    const cancelled = new AbortController();
    cancelled.signal.addEventListener('abort', () => worker.end());
    await runImport(files, worker, cancelled).catch(
      (error: unknown) => cancelled.signal.aborted || reportFailure(error),
    );
    worker.end();
    useImport.setState(undefined, true);
  }));
}
