import { type Command, Option } from 'commander';
import { InputError } from '../host/input-error';
import { readBackbone } from '../jobs/backbone';
import { BACKBONE_NAMES, type BackboneName, type RunOptions } from '../jobs/options';
import { readInput } from './job-options';

export interface BackboneFlags {
  backbone?: BackboneName;
  backboneFile?: string;
}

export const withBackboneFlags = (command: Command): Command =>
  command
    .addOption(
      new Option('--backbone <name>', 'ImageNet features for pointobb or a detector, downloaded once').choices(
        BACKBONE_NAMES,
      ),
    )
    .option('--backbone-file <file>', "the backbone's model.safetensors, in place of the download");

export async function backboneOption({ backbone, backboneFile }: BackboneFlags): Promise<RunOptions['backbone']> {
  if (backboneFile === undefined) return backbone && { name: backbone };
  if (!backbone) throw new InputError('--backbone-file needs --backbone, to say which one it holds.');
  return readBackbone(backbone, await readInput(backboneFile), backboneFile);
}
