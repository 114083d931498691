/**
 * Times every feature on a small input and on one ten times its size, and prints the table of docs/speed.md.
 * Usage: npm run bench:features -- [NAME...] [--scale N]   It runs dist/, so build first.
 * A name is `studio` or `cli`, a part such as `formats`, or both, as in `cli-formats`. `--scale` enlarges both inputs.
 */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { COMMAND_LINE } from './features/command-line';
import { STUDIO } from './features/studio';

const FRONT_ENDS = { studio: STUDIO, cli: COMMAND_LINE };
const SIZES = { small: 1, large: 10 };

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});
const parts = Object.entries(FRONT_ENDS)
  .flatMap(([frontEnd, own]) => Object.entries(own).map(([name, run]) => ({ frontEnd, name, run })))
  .filter(({ frontEnd, name }) => !names.length || names.some((wanted) => `${frontEnd}-${name}`.includes(wanted)));
if (!parts.length) throw new Error(`Name a front end or a part: studio, cli, ${Object.keys(STUDIO).join(', ')}.`);

/** Seconds by feature, and then by front end and size. */
const rows = new Map<string, Record<string, number | undefined>>();
for (const { frontEnd, name, run } of parts) {
  for (const [size, times] of Object.entries(SIZES)) {
    const folder = await mkdtemp(join(tmpdir(), `pinbox-${name}-`));
    const note = (feature: string, seconds: number) => {
      console.error(`${frontEnd}, ${size}: ${feature}, ${seconds.toFixed(2)} s`);
      rows.set(feature, { ...rows.get(feature), [`${frontEnd} ${size}`]: seconds });
    };
    await run({ folder, scale: times * Number(values.scale), note }).finally(() => rm(folder, { recursive: true }));
  }
}

const shown = (seconds: number) => seconds.toFixed(seconds < 1 ? 2 : 1);

console.log('| Feature | Studio, small | Large | Growth | Command line, small | Large | Growth |');
console.log('| --- | --: | --: | --: | --: | --: | --: |');
for (const [feature, row] of rows) {
  const cells = Object.keys(FRONT_ENDS).flatMap((frontEnd) => {
    const [small, large] = [row[`${frontEnd} small`], row[`${frontEnd} large`]];
    return small && large ? [shown(small), shown(large), `${(large / small).toFixed(1)}×`] : ['', '', ''];
  });
  console.log(`| ${[feature, ...cells].join(' | ')} |`);
}
