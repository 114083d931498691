/** Runs the built command line on the data sets, and keeps each run's result, so that an interrupted table resumes. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Bench {
  /** Holds `<set>/{train,val}/{images,labelTxt}`. */
  data: string;
  /** The scoring script. */
  yardstick: string;
  cli: string;
  runs: string;
  /** Runs that are not saved yet are made only if their name matches. */
  only: RegExp;
}

export const output = (program: string, args: string[]) =>
  execFileSync(process.execPath, [program, ...args], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

export const pinbox = <Summary>(bench: Bench, ...args: string[]) =>
  JSON.parse(output(bench.cli, [...args, '--json'])) as Summary;

export const yardstick = <Score>(bench: Bench, ...args: string[]) => JSON.parse(output(bench.yardstick, args)) as Score;

/** The saved result of a run, else a new one, made in its own folder; undefined when the run is not asked for. */
export async function saved<Result>(
  bench: Bench,
  name: string,
  make: (folder: string) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const folder = join(bench.runs, name);
  const file = join(folder, 'result.json');
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Result;
  if (!bench.only.test(name)) return undefined;
  console.error(`\n${name}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const result = await make(folder);
  writeFileSync(file, JSON.stringify(result));
  return result;
}

export type Cell = string | number | undefined;

/** As Markdown, with a dash for what has not been run. */
export function printTable(title: string, header: string[], rows: Cell[][]): void {
  const text = (cell: Cell) => (typeof cell === 'number' ? cell.toFixed(1) : (cell ?? '–'));
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(text).join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}
