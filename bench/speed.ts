/**
 * Times Pinbox against stock TensorFlow.js and jax-js on one adapter, and fails if their results differ.
 *
 *     npm run bench -- [--chromium] [--alone] [--json] [ROW...]
 */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { build, preview } from 'vite';
import { chromiumOptions } from './chromium';
import { measureRow, ROWS, type Row } from './speed/rows';

/** Float32 sums in another order, and ReLUs that they tip over. */
const TOLERANCE = 2e-3;

async function* inNode(jobs: string[], withRivals: boolean): AsyncGenerator<Row> {
  for (const job of jobs) yield measureRow(job, withRivals);
}

async function* inChromium(jobs: string[], withRivals: boolean): AsyncGenerator<Row> {
  const outDir = await mkdtemp(join(tmpdir(), 'pinbox-speed-'));
  const root = fileURLToPath(new URL('speed', import.meta.url));
  const config = { root, configFile: false, logLevel: 'error', build: { outDir } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls!.local[0]);
    for (const job of jobs) yield page.evaluate<Row>(`measureRow(${JSON.stringify(job)}, ${withRivals})`);
  } finally {
    await Promise.all([browser.close(), server.close()]);
    await rm(outDir, { recursive: true });
  }
}

function report({ job, flop, pinbox, dataMilliseconds, gpuBytes, startMilliseconds, rivals }: Row): string {
  const time = ({ milliseconds, dispatches }: Row['pinbox']) =>
    `${milliseconds.toFixed(1).padStart(9)} ms ${(flop / milliseconds / 1e6).toFixed(2).padStart(8)} GFLOP/s ${String(dispatches).padStart(6)} dispatches`;
  const [warm, held] = gpuBytes.map((bytes) => (bytes / 1e6).toFixed(0));
  const [first, second] = startMilliseconds.map((milliseconds) => (milliseconds / 1000).toFixed(1));
  return [
    `${job}: ${(flop / 1e9).toFixed(2)} GFLOP`,
    `  Pinbox ${time(pinbox)}`,
    ...Object.entries(rivals).map(
      ([name, rival]) =>
        `  ${name.padEnd(6)} ${time(rival)}   ${rival.ratio.toFixed(1)}× as long, results differ by ${rival.difference.toExponential(0)}`,
    ),
    `  data and views ${dataMilliseconds.toFixed(1)} ms (${((100 * dataMilliseconds) / pinbox.milliseconds).toFixed(1)}%), GPU memory ${warm} then ${held} MB, start ${first} s then ${second} s`,
  ].join('\n');
}

const flag = { type: 'boolean', default: false } as const;
const { values, positionals } = parseArgs({
  options: { chromium: flag, alone: flag, json: flag },
  allowPositionals: true,
});
const jobs = positionals.length > 0 ? positionals : ROWS;
if (!jobs.every((job) => ROWS.includes(job))) throw new Error(`The rows are ${ROWS.join(', ')}`);

for await (const row of (values.chromium ? inChromium : inNode)(jobs, !values.alone)) {
  if (row.job === jobs[0] && !values.json)
    console.log(`${row.adapter}${row.software ? ' (software)' : ''}, kernels ${row.variant}`);
  console.log(values.json ? JSON.stringify(row) : report(row));
  if (!Object.values(row.rivals).every(({ difference }) => difference <= TOLERANCE)) {
    console.error(`The results of ${row.job} differ.`);
    process.exitCode = 1;
  }
}
