import { Command } from 'commander';
import type { FormatId } from '../formats/table';
import { InputError } from '../host/input-error';
import { DEFAULT_LABEL_METHOD, LABEL_METHODS, type LabelMethod } from '../jobs/options';
import { added } from '../project/edit';
import { boxOf, positionOf } from '../project/objects';
import { Project } from '../project/project';
import type { MachineRecord } from '../project/records';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { runJob } from './job-runner';
import { formatOption, type LabelPaths, planLabels, writeLabels } from './labels';
import { checkOutput, writeOutput } from './output';
import { type RunFlags, runOptions, runPaths, withRunFlags } from './run-options';

interface LabelFlags extends RunFlags, LabelPaths {
  out: string;
  format: FormatId;
  method: LabelMethod;
  saveModel?: string;
}

/** With a speck of a box on each bare click, a project gives the files that it will give once it is labelled. */
function withStandIns(project: Project): Project {
  const standIns = project.all('object').flatMap((object): MachineRecord | [] => {
    const at = positionOf(project, object);
    if (!at || boxOf(project, object)) return [];
    return {
      kind: 'machine',
      id: object.id,
      source: 'guess',
      box: { cx: at.x, cy: at.y, w: 2, h: 2, angle: 0 },
      doubt: 1,
    };
  });
  return new Project([...project.records(), ...standIns]);
}

async function run(images: string, flags: LabelFlags): Promise<void> {
  if (flags.method === 'guess' && flags.from)
    throw new InputError('--method guess uses no model, so it takes no --from.');
  if (flags.saveModel && (flags.method === 'guess' || flags.steps === 0))
    throw new InputError('--save-model has nothing to save: with --method guess or --steps 0, nothing is learnt.');
  const options = { ...(await runOptions(flags, 'labeller')), method: flags.method };
  const opened = await openLabelledImages(images, flags);
  opened.paths.push(...runPaths(flags));
  if (flags.saveModel) await checkOutput(flags.saveModel, opened.paths);
  await planLabels({ ...opened, project: withStandIns(opened.project) }, flags.out, { format: flags.format });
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
    withLabelledImages(new Command('label'))
      .description('turn clicks and upright boxes into oriented boxes')
      .requiredOption('--out <folder>', 'where to write the labels')
      .addOption(formatOption().default('dota'))
      .option('--save-model <file>', 'keep the labeller, for --from'),
    LABEL_METHODS,
    DEFAULT_LABEL_METHOD,
  ).action(run);
