import { Command } from 'commander';
import { score } from '../jobs/score';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { briefScores } from './job-runner';
import { type LabelPaths, readDetections } from './labels';

async function run(images: string, flags: LabelPaths & { found: string; json?: boolean }): Promise<void> {
  const { project } = await openLabelledImages(images, flags);
  const scores = briefScores(score(project, await readDetections(project, flags.found)));
  if (flags.json) return console.log(JSON.stringify(scores));
  console.log(`mAP50 ${scores.mAP50}, against ${scores.against}`);
  for (const [name, ap] of Object.entries(scores.classes))
    console.log(`${ap.toFixed(1).padStart(7)}  ${JSON.stringify(name)}`);
}

export const scoreCommand = (): Command =>
  withLabelledImages(new Command('score'))
    .description('score detections against labels, as DOTA does')
    .requiredOption('--found <path>', 'the detections, in any format')
    .option('--json', 'print the scores as JSON')
    .action(run);
