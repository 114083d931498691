import { join } from 'node:path';
import { Command } from 'commander';
import { sum } from 'd3-array';
import { addClasses } from '../formats/import/apply';
import { counted } from '../formats/notes';
import type { FormatId } from '../formats/table';
import { describeModel } from '../jobs/model';
import { Project } from '../project/project';
import { Journal } from './detect-journal';
import { openImages } from './images';
import { IMAGES_HELP, type JobFlags, MODEL_HELP, numberWithin, readModel, withJobFlags } from './job-options';
import { runJob } from './job-runner';
import { formatOption, planLabels, writeDetections } from './labels';
import { removeDraftsBeside } from './output';

interface DetectFlags extends JobFlags {
  model: string;
  out: string;
  format: FormatId;
  minScore?: number;
}

async function run(images: string, flags: DetectFlags): Promise<void> {
  const model = await readModel(flags.model, 'detector');
  const { classNames, thresholds = [] } = describeModel(model, flags.model);
  const opened = await openImages(images);
  opened.paths.push(flags.model);
  // What is wrong with --out or --format is told before the search, and not after it.
  const project = new Project(opened.project.images());
  addClasses(project, classNames);
  const { names } = await planLabels({ ...opened, project }, flags.out, { format: flags.format, scope: 'detections' });
  const { detect } = await import('../jobs/detect');

  // Task1 files are for scoring, where low scores count too.
  const minScore = flags.minScore ?? (flags.format === 'task1' ? 0 : undefined);
  const { backend, kernels } = flags;
  const journal = await Journal.open(flags.out, opened, { model, minScore, backend, kernels });
  const parts = journal.parts();
  const saved = sum(parts, ({ skipSections }) => skipSections);
  if (saved) console.error(`Going on from an earlier run, which searched ${counted(saved, 'section')}.`);
  const summary = await runJob(
    opened,
    flags,
    (context) => detect(context, { model, parts, minScore }),
    (event) => (event.type === 'detections' ? journal.add(event) : undefined),
  );

  const found = journal.found();
  if (summary.stopped) {
    console.error(`Stopped early: ${found.size} of ${parts.length} images were reached, the last perhaps in part.`);
    console.error('Run the same command again to go on.');
  }
  const notes = found.size ? (await writeDetections(opened, flags.out, flags.format, classNames, found)).notes : [];
  if (!summary.stopped) {
    await removeDraftsBeside(names.map((name) => join(flags.out, name)));
    await journal.remove();
  }
  if (!flags.json) return;
  const all = [...found.values()].flat();
  const countOf = (name: string, i: number) =>
    all.filter(({ className, score }) => className === name && score >= (flags.minScore ?? thresholds[i])).length;
  const counts = Object.fromEntries(classNames.map((name, i) => [name, countOf(name, i)]));
  console.log(JSON.stringify({ images: found.size, counts, ...summary, notes }));
}

export const detectCommand = (): Command =>
  withJobFlags(
    new Command('detect')
      .description('find objects with a trained detector')
      .argument('<images>', IMAGES_HELP)
      .requiredOption('--model <file>', MODEL_HELP)
      .requiredOption('--out <folder>', 'where to write the detections')
      .addOption(formatOption().default('task1'))
      .option('--min-score <score>', "in place of each class's own threshold", numberWithin(0, 1)),
  ).action(run);
