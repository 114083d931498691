import { Command } from 'commander';
import { addClasses } from '../formats/import/apply';
import type { FormatId } from '../formats/table';
import type { Detection } from '../jobs/events';
import { describeModel } from '../jobs/model';
import { Project } from '../project/project';
import { openImages } from './images';
import { IMAGES_HELP, type JobFlags, MODEL_HELP, numberWithin, readModel, withJobFlags } from './job-options';
import { runJob } from './job-runner';
import { formatOption, planLabels, writeDetections } from './labels';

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
  await planLabels({ ...opened, project }, flags.out, { format: flags.format, scope: 'detections' });
  const { detect } = await import('../jobs/detect');

  const parts = opened.project.images().map(({ id }) => ({ imageId: id }));
  // Task1 files are for scoring, where low scores count too.
  const minScore = flags.minScore ?? (flags.format === 'task1' ? 0 : undefined);
  const found = new Map<string, Detection[]>();
  const counts = new Map(classNames.map((name) => [name, 0]));
  const summary = await runJob(
    opened,
    flags,
    (context) => detect(context, { model, parts, minScore }),
    (event) => {
      if (event.type !== 'detections') return;
      const here = found.get(event.imageId) ?? [];
      found.set(event.imageId, here);
      for (const detection of event.detections) {
        const { className, score } = detection;
        here.push(detection);
        if (score >= (flags.minScore ?? thresholds[classNames.indexOf(className)]))
          counts.set(className, (counts.get(className) ?? 0) + 1);
      }
    },
  );
  if (summary.stopped)
    console.error(`Stopped early: ${found.size} of ${parts.length} images were reached, the last perhaps in part.`);
  const { notes } = await writeDetections(opened, flags.out, flags.format, classNames, found);
  if (flags.json)
    console.log(JSON.stringify({ images: found.size, counts: Object.fromEntries(counts), ...summary, notes }));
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
