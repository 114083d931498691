import { Command } from 'commander';
import type { FormatId } from '../formats/table';
import { DEFAULT_LABEL_METHOD, LABEL_METHODS, type LabelMethod } from '../jobs/options';
import { added } from '../project/edit';
import type { MachineRecord } from '../project/records';
import { type BackboneFlags, backboneOption, withBackboneFlags } from './backbone';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { type RunFlags, runOptions, withRunFlags } from './job-options';
import { runJob } from './job-runner';
import { formatOption, type LabelPaths, writeLabels } from './labels';
import { checkOutput, writeOutput } from './output';

interface LabelFlags extends RunFlags, LabelPaths, BackboneFlags {
  out: string;
  format: FormatId;
  method: LabelMethod;
  saveModel?: string;
}

async function run(images: string, flags: LabelFlags): Promise<void> {
  const options = {
    ...(await runOptions(flags, 'labeller')),
    method: flags.method,
    backbone: await backboneOption(flags),
  };
  const opened = await openLabelledImages(images, flags);
  if (flags.from) opened.paths.push(flags.from);
  if (flags.backboneFile) opened.paths.push(flags.backboneFile);
  if (flags.saveModel) await checkOutput(flags.saveModel, opened.paths);
  const { label } = await import('../jobs/label');

  const boxes = new Map<string, MachineRecord>();
  const summary = await runJob(
    opened,
    flags,
    (context) => label(context, options),
    async (event) => {
      if (event.type === 'boxes') for (const box of event.boxes) boxes.set(box.id, box);
      if (event.type === 'model' && flags.saveModel) await writeOutput(flags.saveModel, event.bytes, opened.paths);
    },
  );
  opened.project.apply([...boxes.values()].map(added));
  const { notes } = await writeLabels(opened, flags.out, { format: flags.format });
  if (flags.json) console.log(JSON.stringify({ method: flags.method, boxes: boxes.size, ...summary, notes }));
}

export const labelCommand = (): Command =>
  withRunFlags(
    withBackboneFlags(withLabelledImages(new Command('label')))
      .description('turn clicks and upright boxes into oriented boxes')
      .requiredOption('--out <folder>', 'where to write the labels')
      .addOption(formatOption().default('dota'))
      .option('--save-model <file>', 'keep the labeller, for --from'),
    LABEL_METHODS,
    DEFAULT_LABEL_METHOD,
  ).action(run);
