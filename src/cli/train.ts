import { Command } from 'commander';
import type { ModelInfo } from '../jobs/events';
import { holdOutShare } from '../jobs/hold-out';
import { TRAIN_METHODS, type TrainMethod } from '../jobs/options';
import { summariseTrainingSet } from '../jobs/training-set';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { numberWithin } from './job-options';
import { runJob } from './job-runner';
import type { LabelPaths } from './labels';
import { checkOutput, writeOutput } from './output';
import { type RunFlags, runOptions, runPaths, withRunFlags } from './run-options';

interface TrainFlags extends RunFlags, LabelPaths {
  out: string;
  method: TrainMethod;
  holdOut: number;
}

async function run(images: string, flags: TrainFlags): Promise<void> {
  const options = { ...(await runOptions(flags, 'detector')), method: flags.method };
  const opened = await openLabelledImages(images, flags);
  opened.paths.push(...runPaths(flags));
  await checkOutput(flags.out, opened.paths);
  opened.project.apply(holdOutShare(opened.project, flags.holdOut));
  const { missing, ...uses } = summariseTrainingSet(opened.project);
  if (!missing) {
    console.error(
      `Objects to learn from: ${uses.boxes + uses.machineBoxes + uses.clicksOnly}. Images: ${uses.finishedImages} ` +
        `finished, ${uses.unlabelledImages} unlabelled, ${uses.heldOutImages} held out.`,
    );
  }
  const { train } = await import('../jobs/train');

  let model: ModelInfo | undefined;
  const summary = await runJob(
    opened,
    flags,
    (context) => train(context, options),
    async (event) => {
      if (event.type !== 'model') return;
      await writeOutput(flags.out, event.bytes, opened.paths);
      model = event.info;
    },
  );
  if (uses.heldOutImages && !summary.heldOut) console.error('The held-out ground has too few objects for a score.');
  console.error(`Wrote ${flags.out}.`);
  if (flags.json) console.log(JSON.stringify({ ...model, uses, ...summary }));
}

export const trainCommand = (): Command =>
  withRunFlags(
    withLabelledImages(new Command('train'))
      .description('train a detector on the labelled and the unlabelled images')
      .requiredOption('--out <file>', 'where to write the model')
      .option('--hold-out <share>', 'keep this share of the finished images for scoring', numberWithin(0, 0.9), 0),
    TRAIN_METHODS,
    TRAIN_METHODS[0],
  ).action(run);
