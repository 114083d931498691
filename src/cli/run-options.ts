/** The options of the commands that train. */
import { type Command, Option } from 'commander';
import { InputError } from '../host/input-error';
import { readBackbone } from '../jobs/backbone';
import { BACKBONE_NAMES, type BackboneName, type Effort, EFFORTS, type RunOptions } from '../jobs/options';
import { SETTINGS } from '../jobs/settings';
import { type JobFlags, numberWithin, readInput, readModel, withJobFlags } from './job-options';

export interface RunFlags extends JobFlags {
  effort: Effort;
  steps?: number;
  maxSeconds?: number;
  seed: number;
  set?: string[];
  from?: string;
  backbone?: BackboneName;
  backboneFile?: string;
}

export function withRunFlags(command: Command, methods: readonly (keyof typeof SETTINGS)[], usual: string): Command {
  const switches = new Map(
    methods.flatMap((method) => SETTINGS[method].map(({ key, about }) => [key, about] as const)),
  );
  const help = [...switches].map(([key, about]) => `  ${key.padEnd(14)}${about}`).join('\n');
  return withJobFlags(command)
    .addOption(new Option('--method <name>', 'how to learn').choices(methods).default(usual))
    .addOption(
      new Option('--effort <name>', 'how much arithmetic to spend').choices(Object.keys(EFFORTS)).default('normal'),
    )
    .option('--steps <count>', 'train for this many steps, whatever the effort', numberWithin(0, 1e8, true))
    .option('--max-seconds <seconds>', 'fit the whole schedule into this time', numberWithin(1, 1e7))
    .option('--seed <number>', 'for every random draw', numberWithin(0, 2 ** 31, true), 1)
    .option('--set <key=value...>', "a method's switches, listed below; paper=true restores the paper's values")
    .option('--from <file>', 'go on from an earlier model')
    .addOption(
      new Option('--backbone <name>', 'ImageNet features for pointobb or a detector, downloaded once').choices(
        BACKBONE_NAMES,
      ),
    )
    .option('--backbone-file <file>', "the backbone's model.safetensors, in place of the download")
    .option('--trace <folder>', 'write settings, losses, pseudo-labels, costs and plans there')
    .addHelpText('after', `\nSwitches for --set:\n${help}`);
}

export async function runOptions(flags: RunFlags, kind: 'labeller' | 'detector'): Promise<RunOptions> {
  const { effort, steps, maxSeconds, seed, set = [] } = flags;
  const settings = set.map((pair) => {
    const [, key, value] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
    if (!key) throw new InputError(`--set takes KEY=VALUE, not "${pair}".`);
    return [key, value] as const;
  });
  const from = flags.from === undefined ? undefined : await readModel(flags.from, kind);
  const backbone = await backboneOption(flags);
  return { effort, steps, maxSeconds, seed, settings: Object.fromEntries(settings), from, backbone };
}

/** The files that `runOptions` reads, which no output may replace. */
export const runPaths = ({ from, backboneFile }: RunFlags): string[] =>
  [from, backboneFile].flatMap((path) => path ?? []);

async function backboneOption({ backbone, backboneFile }: RunFlags): Promise<RunOptions['backbone']> {
  if (backboneFile === undefined) return backbone && { name: backbone };
  if (!backbone) throw new InputError('--backbone-file needs --backbone, to say which one it holds.');
  return readBackbone(backbone, await readInput(backboneFile), backboneFile);
}
