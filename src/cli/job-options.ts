/** The options that the commands which run jobs have in common. */
import { readFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../host/input-error';
import { openModel } from '../jobs/model';
import { type BackendChoice, BACKENDS } from '../jobs/options';

export const IMAGES_HELP = 'an image, a folder, a zip or a project archive';
export const MODEL_HELP = 'from pinbox train, or saved in the studio';

export interface JobFlags {
  backend: BackendChoice;
  kernels?: string;
  trace?: string;
  json?: boolean;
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

export const readInput = (path: string): Promise<Uint8Array> =>
  readFile(path).catch(() => {
    throw new InputError('is no file that can be read.', { file: path });
  });

export async function readModel(path: string, kind: 'labeller' | 'detector'): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await readInput(path);
  openModel(bytes, kind, path);
  return new Uint8Array(bytes);
}
