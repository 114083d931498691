import { Command } from 'commander';
import { inTheMean, score } from '../jobs/score';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { briefScores } from './job-runner';
import { type LabelPaths, readDetections } from './labels';

async function run(images: string, flags: LabelPaths & { found: string; json?: boolean }): Promise<void> {
  const { project } = await openLabelledImages(images, flags);
  const whole = score(project, await readDetections(project, flags.found));
  const scores = briefScores(whole);
  if (flags.json) return console.log(JSON.stringify(scores));
  console.log(`mAP50 ${scores.mAP50}, against ${scores.against}`);
  const counted = new Set(inTheMean(whole.classes));
  for (const one of whole.classes) {
    const note = counted.has(one) ? '' : `  (not in the mean: only ${one.objects} labelled)`;
    console.log(`${(100 * one.ap).toFixed(1).padStart(7)}  ${JSON.stringify(one.className)}${note}`);
  }
}

export const scoreCommand = (): Command =>
  withLabelledImages(new Command('score'))
    .description('score detections against labels, as DOTA does')
    .requiredOption('--found <path>', 'the detections, in any format')
    .option('--json', 'print the scores as JSON')
    .action(run);
