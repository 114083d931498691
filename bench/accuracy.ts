/** Prints the accuracy tables of docs/benchmarks.md. All of them take many hours; `--only` picks runs by name. */
import { Command } from 'commander';
import { fitTables, pointObbTable } from './accuracy/boxes';
import { clickingTables } from './accuracy/clicking';
import { detectorTables, ladderTable } from './accuracy/detectors';
import { sceneTable } from './accuracy/one-scene';
import type { Bench } from './accuracy/runs';

const bench = new Command()
  .requiredOption('--data <folder>', 'the data sets')
  .requiredOption('--yardstick <file>', 'the scoring script')
  .option('--only <pattern>', 'make only the missing runs whose names match', (text) => new RegExp(text), /./)
  .option('--runs <folder>', 'where results are kept; delete one to run it again', 'bench/runs')
  .option('--cli <file>', 'the build to measure', 'dist/cli/main.js')
  .parse()
  .opts<Bench>();

for (const tables of [fitTables, pointObbTable, clickingTables, detectorTables, ladderTable, sceneTable])
  await tables(bench);
