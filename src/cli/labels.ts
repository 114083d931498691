/** Labels in and out for every command. What was left out or changed is told on stderr. */
import { join } from 'node:path';
import { Option } from 'commander';
import { scoreOf } from '../formats/export/page';
import type { ExportOptions, ExportReport } from '../formats/export/plan';
import { addClasses, applyFindings, classFinder, uprightLookLikeHints } from '../formats/import/apply';
import { findLabels } from '../formats/import/find';
import type { Findings } from '../formats/import/findings';
import { areaOf, markArea } from '../formats/import/ground';
import { describeNote, type Note } from '../formats/notes';
import { FORMAT_IDS, type FormatId } from '../formats/table';
import { wholeRect } from '../geometry/rect';
import { InputError } from '../host/input-error';
import { type Export, exportLabels } from '../jobs/export';
import type { Detection } from '../jobs/events';
import { added, newId } from '../project/edit';
import { isScene } from '../project/ground';
import { Project } from '../project/project';
import type { ImageRecord } from '../project/records';
import { nodeHost } from './host';
import type { OpenedImages } from './images';
import { labelFilesAt } from './label-files';
import { checkOutput, tell, writeOutput } from './output';

export interface LabelPaths {
  /** These finish each image that they label, scenes apart. */
  labels?: string[];
  /** These finish nothing. */
  partial?: string[];
  /** Where scenes are finished: `all` of each one that `labels` labels, or a label file whose rectangles say where. */
  finished?: string;
}

export const formatOption = (): Option =>
  new Option('--format <format>', 'the label format to write').choices(FORMAT_IDS);

const tellNotes = (notes: Note[]) => notes.map(describeNote).forEach(tell);

async function readLabels(project: Project, paths: string[]): Promise<Findings & { paths: string[] }> {
  const files = await labelFilesAt(paths);
  const findings = await findLabels(files, project.images());
  if (findings.faults.length) throw findings.faults[0];
  const { batches, notes, formats } = findings;
  const usable = batches.some(({ entries, labelsImage, saved }) => entries.length || labelsImage || saved);
  if (paths.length && !usable && (!formats.size || notes.some(({ loss }) => loss))) {
    const reasons = notes.map((note) => ` ${describeNote(note)}.`).join('');
    throw new InputError(`no labels for these images were found.${reasons}`, { file: paths.join(', ') });
  }
  tellNotes(notes);
  return { ...findings, paths: files.map(({ name }) => name) };
}

async function finishScenes(project: Project, finished: string, labelled: Findings): Promise<string[]> {
  const classIds = project.classes().map(({ id }) => id);
  const imageOf = (id: string) => project.get('image', id) as ImageRecord;
  if (finished === 'all') {
    const scenes = labelled.batches
      .filter(({ labelsImage }) => labelsImage)
      .map(({ imageId }) => imageOf(imageId))
      .filter(isScene);
    for (const scene of scenes) project.apply(markArea(project, scene.id, wholeRect(scene), classIds));
    return [];
  }
  const { batches, paths } = await readLabels(project, [finished]);
  for (const { file, imageId, entries } of batches) {
    for (const entry of entries) {
      const rect = areaOf(entry, imageOf(imageId), file);
      if (rect) project.apply(markArea(project, imageId, rect, classIds));
    }
  }
  return paths;
}

/** Adds labels to the project, and returns the files that were read, which no output may overwrite. */
export async function addLabels(
  project: Project,
  { labels = [], partial = [], finished }: LabelPaths,
): Promise<string[]> {
  const whole = await readLabels(project, labels);
  const some = await readLabels(project, partial);
  // A finished image is finished for the classes of the partial labels too.
  addClasses(project, [...new Set([...whole.classNames, ...some.classNames])]);
  applyFindings(project, whole, { finish: 'labelled', uprightAreHints: uprightLookLikeHints(whole) });
  applyFindings(project, some, { finish: 'nothing', uprightAreHints: uprightLookLikeHints(some) });
  return [...whole.paths, ...some.paths, ...(finished ? await finishScenes(project, finished, whole) : [])];
}

/** Every box at a path, by image id. One with no score has a score of 1. */
export async function readDetections(project: Project, path: string): Promise<Map<string, Detection[]>> {
  const found = new Map(project.images().map(({ id }) => [id, [] as Detection[]]));
  for (const { imageId, entries } of (await readLabels(project, [path])).batches) {
    for (const { className, box, origin } of entries) {
      if (box) found.get(imageId)?.push({ className, box, score: scoreOf({ origin }) });
    }
  }
  return found;
}

type LabelOutput = Partial<ExportOptions> & { format: FormatId };

/** Refuses all that writing would, and writes nothing. `opened.paths` must list every file that was read. */
export async function planLabels(opened: OpenedImages, folder: string, options: LabelOutput): Promise<Export> {
  const planned = exportLabels({ ...opened, host: nodeHost }, { scope: 'labels', minScores: new Map(), ...options });
  for (const name of planned.names) await checkOutput(join(folder, name), opened.paths);
  return planned;
}

export async function writeLabels(opened: OpenedImages, folder: string, options: LabelOutput): Promise<ExportReport> {
  const { report, files } = await planLabels(opened, folder, options);
  for await (const { name, content } of files) await writeOutput(join(folder, name), content, opened.paths);
  tell(report.summary);
  tellNotes(report.notes);
  return report;
}

/** `found` has an entry, by id, for each image that was searched. `classNames` are the model's, in its order. */
export function writeDetections(
  opened: OpenedImages,
  folder: string,
  format: FormatId,
  classNames: string[],
  found: ReadonlyMap<string, Detection[]>,
): Promise<ExportReport> {
  const project = new Project(opened.project.images().filter(({ id }) => found.has(id)));
  addClasses(project, classNames);
  const idOf = classFinder(project);
  for (const [imageId, detections] of found) {
    project.apply(
      detections.map(({ className, box, score }) =>
        added({ kind: 'suggestion', id: newId(), imageId, classId: idOf(className), box, score }),
      ),
    );
  }
  return writeLabels({ ...opened, project }, folder, { format, scope: 'detections' });
}
