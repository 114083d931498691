/** Makes the files of an export one at a time, so that pictures never pile up in memory. */
import { type ExportOptions, type ExportPlan, type ExportReport, planExport } from '../formats/export/plan';
import type { Host } from '../host/host';
import { readAll } from '../imagery/bytes';
import type { Imagery } from '../imagery/imagery';
import type { SourceOf } from '../imagery/open';
import type { Project } from '../project/project';

export interface ExportContext {
  project: Project;
  imagery: Imagery;
  sourceOf: SourceOf;
  host: Host;
}

export interface ExportedFile {
  /** A safe, relative path with forward slashes. */
  name: string;
  content: string | Uint8Array<ArrayBuffer>;
}

export interface Export {
  report: ExportReport;
  /** Of all the files, known before any is made. */
  names: string[];
  files: AsyncGenerator<ExportedFile, void>;
}

async function* filesOf({ files, pictures }: ExportPlan, { imagery, sourceOf, host }: ExportContext): Export['files'] {
  for (const { name, page, copy } of pictures) {
    const content = copy
      ? await readAll(await sourceOf(page.image))
      : await host.encodeImage(await imagery.read(page.image, page.window, page.window), 'image/png');
    yield { name, content };
  }
  // Labels come last, so that an export that was cut short has none without its picture.
  for (const { name, text } of files) yield { name, content: text };
}

export function exportLabels(context: ExportContext, options: ExportOptions): Export {
  const plan = planExport(context.project, options);
  const names = [...plan.pictures, ...plan.files].map(({ name }) => name);
  return { report: plan.report, names, files: filesOf(plan, context) };
}
