import { Command, InvalidArgumentError } from 'commander';
import type { FormatId } from '../formats/table';
import { SCENE_SIDE } from '../project/ground';
import { openLabelledImages, withLabelledImages } from './job-inputs';
import { formatOption, type LabelPaths, writeLabels } from './labels';

interface ConvertOptions extends LabelPaths {
  out: string;
  format: FormatId;
  trainingSet?: boolean;
  tile?: number;
  ownCrs?: boolean;
  json?: boolean;
}

const LEAST_TILE_SIDE = 128;

function parseTileSide(text: string): number {
  const side = Number(text);
  if (!Number.isInteger(side) || side < LEAST_TILE_SIDE || side > SCENE_SIDE)
    throw new InvalidArgumentError(`Use ${LEAST_TILE_SIDE} to ${SCENE_SIDE}.`);
  return side;
}

async function convert(images: string, options: ConvertOptions): Promise<void> {
  const opened = await openLabelledImages(images, options);
  const { format, ownCrs, tile: tileSide } = options;
  const scope = options.trainingSet
    ? 'training set'
    : opened.project.count('suggestion') && !opened.project.count('object')
      ? 'detections'
      : 'labels';
  const report = await writeLabels(opened, options.out, { format, scope, tileSide, ownCrs });
  if (options.json) console.log(JSON.stringify(report));
}

export const convertCommand = (): Command =>
  withLabelledImages(new Command('convert'))
    .description('write labels in another format')
    .requiredOption('--out <folder>', 'where to write')
    .addOption(formatOption().makeOptionMandatory())
    .option('--training-set', 'only finished ground, in splits; yolo-obb is always one')
    .option('--tile <pixels>', 'cut larger images into tiles of this side', parseTileSide)
    .option('--own-crs', 'map coordinates in the raster’s own system, not in WGS 84')
    .option('--json', 'print the report as JSON')
    .action(convert);
