import type { Command } from 'commander';
import { type OpenedImages, openImages } from './images';
import { IMAGES_HELP } from './job-options';
import { addLabels, type LabelPaths } from './labels';

export const withLabelledImages = (command: Command): Command =>
  command
    .argument('<images>', IMAGES_HELP)
    .option('--labels <paths...>', 'label files or folders, which finish the images that they label')
    .option('--partial <paths...>', 'labels that finish nothing')
    .option('--finished <all|areas>', 'where scenes are finished: "all", or a label file of rectangles');

/** The images with their labels. `paths` lists every file that was read. */
export async function openLabelledImages(images: string, labels: LabelPaths): Promise<OpenedImages> {
  const opened = await openImages(images);
  return { ...opened, paths: [...opened.paths, ...(await addLabels(opened.project, labels))] };
}
