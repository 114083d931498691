/** Detectors trained on each set's `train` and scored on its `val`, by the yardstick. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SETS } from './boxes';
import { type Bench, type Cell, pinbox, printTable, saved, yardstick } from './runs';

const RUNS: Record<string, { labels: string[]; method?: string }> = {
  'true-boxes': { labels: ['labelTxt'] },
  clicks: { labels: ['clicks.csv'] },
  'clicks-examples': { labels: ['clicks.csv', 'examples'] },
  'tenth-supervised': { labels: ['tenth'], method: 'supervised' },
  'tenth-sood++': { labels: ['tenth'] },
};

export async function detectorTables(bench: Bench): Promise<void> {
  for (const effort of ['quick', 'normal']) {
    const rows: Cell[][] = [];
    for (const set of SETS) {
      const [train, val] = ['train', 'val'].map((split) => join(bench.data, set, split));
      const row: Cell[] = [set];
      for (const [name, { labels, method = 'sood++' }] of Object.entries(RUNS)) {
        const paths = labels.map((label) => join(train, label));
        const run = (folder: string) => {
          const [model, found] = [join(folder, 'model.pinbox'), join(folder, 'found')];
          const trained = pinbox<object>(
            bench,
            'train',
            join(train, 'images'),
            '--labels',
            ...paths,
            '--out',
            model,
            '--method',
            method,
            '--effort',
            effort,
          );
          const { counts } = pinbox<{ counts: object }>(
            bench,
            'detect',
            join(val, 'images'),
            '--model',
            model,
            '--out',
            found,
          );
          return { ...trained, counts, ...yardstick<{ mAP50: number }>(bench, 'detections', val, found) };
        };
        row.push(
          paths.every(existsSync) ? (await saved(bench, `detector-${set}-${name}-${effort}`, run))?.mAP50 : undefined,
        );
      }
      rows.push(row);
    }
    printTable(`mAP50 at ${effort} effort`, ['Set', ...Object.keys(RUNS)], rows);
  }
}
