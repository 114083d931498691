/** The options that the commands which run jobs have in common. */
import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../host/input-error';
import { openModel } from '../jobs/model';
import { type BackendChoice, BACKENDS, type Effort, EFFORTS, type RunOptions } from '../jobs/options';
import { SETTINGS } from '../jobs/settings';

export const IMAGES_HELP = 'an image, a folder, a zip or a project archive';
export const MODEL_HELP = 'from pinbox train, or saved in the studio';

export interface JobFlags {
  backend: BackendChoice;
  kernels?: string;
  trace?: string;
  json?: boolean;
}

export interface RunFlags extends JobFlags {
  effort: Effort;
  steps?: number;
  maxSeconds?: number;
  seed: number;
  set?: string[];
  from?: string;
}

export const numberWithin =
  (low: number, high: number, whole = false) =>
  (text: string) => {
    const value = text.trim() ? Number(text) : NaN;
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Use a ${whole ? 'whole ' : ''}number from ${low} to ${high}.`);
  };

export const withJobFlags = (command: Command): Command =>
  command
    .addOption(new Option('--backend <name>', 'where the arithmetic runs').choices(BACKENDS).default('auto'))
    .option('--kernels <name>', 'the WebGPU kernels of an earlier run, from its --json, to repeat it exactly')
    .option('--json', 'print one summary on stdout');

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
    .option('--trace <folder>', 'write settings, losses, pseudo-labels, costs and plans there')
    .addHelpText('after', `\nSwitches for --set:\n${help}`);
}

export const readInput = (path: string): Promise<Uint8Array> =>
  readFile(path).catch(() => {
    throw new InputError('is no file that can be read.', { file: path });
  });

export async function readModel(path: string, kind: 'labeller' | 'detector'): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await readInput(path);
  openModel(bytes, kind, path);
  return new Uint8Array(bytes);
}

export async function runOptions(flags: RunFlags, kind: 'labeller' | 'detector'): Promise<RunOptions> {
  const { effort, steps, maxSeconds, seed, set = [] } = flags;
  const settings = set.map((pair) => {
    const [, key, value] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
    if (!key) throw new InputError(`--set takes KEY=VALUE, not "${pair}".`);
    return [key, value] as const;
  });
  const from = flags.from === undefined ? undefined : await readModel(flags.from, kind);
  return { effort, steps, maxSeconds, seed, settings: Object.fromEntries(settings), from };
}
