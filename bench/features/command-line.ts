/** Each figure is a whole process, with its start-up. */
import { join } from 'node:path';
import { FORMAT_IDS, WRITERS } from '../../src/formats/table';
import { runPinbox } from '../pinbox';
import { BACKEND, harbours, scene, STEPS, survey } from './inputs';
import type { Part, Trial } from './part';

function time({ folder, note }: Trial, feature: string, ...args: string[]): void {
  const { usage } = runPinbox(args, folder);
  note(feature, (usage.userCPUTime + usage.systemCPUTime) / 1e6);
}

const into = ({ folder }: Trial, name: string) => ['--out', join(folder, 'out', name)];

/** The command line always ends by writing. This is the least that it can write. */
const asCsv = (trial: Trial) => ['--format', 'csv', ...into(trial, 'table')];

export const COMMAND_LINE: Record<string, Part> = {
  async project(trial) {
    const { images, archive, labels } = await survey(trial.folder, trial.scale);
    time(trial, 'Start', '--version');
    time(trial, 'Open a folder', 'convert', await images(), '--labels', await labels('csv'), ...asCsv(trial));
    time(trial, 'Open an archive', 'convert', await archive(), ...asCsv(trial));
  },

  async formats(trial) {
    const { archive, unlabelledArchive, labels } = await survey(trial.folder, trial.scale);
    const [full, bare] = [await archive(), await unlabelledArchive()];
    for (const format of FORMAT_IDS) {
      const { title } = WRITERS[format];
      time(trial, `Import ${title}`, 'convert', bare, '--labels', await labels(format), ...asCsv(trial));
      time(trial, `Export ${title}`, 'convert', full, '--format', format, ...into(trial, format));
    }
  },

  async models(trial) {
    const { images, clicks } = await harbours(trial.folder, trial.scale);
    const [[, boxes], [, model]] = [into(trial, 'boxes'), into(trial, 'model.pinbox')];
    const backend = ['--backend', BACKEND];
    const steps = ['--steps', String(STEPS), ...backend];
    time(trial, 'Guess', 'label', images, '--labels', clicks, '--method', 'guess', '--out', boxes);
    time(trial, 'Learn', 'label', images, '--labels', clicks, ...steps, ...into(trial, 'learnt'));
    time(trial, 'Train', 'train', images, '--labels', boxes, ...steps, '--out', model);
    time(trial, 'Detect', 'detect', images, '--model', model, ...backend, ...into(trial, 'found'));
  },

  async scene(trial) {
    const { image, labels } = await scene(trial.folder, trial.scale);
    time(trial, 'Scene: import', 'convert', image, '--labels', labels, ...asCsv(trial));
    time(trial, 'Scene: score', 'score', image, '--labels', labels, '--finished', 'all', '--found', labels);
  },
};
