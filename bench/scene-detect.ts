/**
 * The peak memory of `pinbox detect` on a scene, and on one of ten times its area.
 * Usage: tsx bench/scene-detect.ts MODEL [FLAG...]   It runs dist/cli, so build first. Flags go to `pinbox detect`.
 */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sum } from 'd3-array';
import { runPinbox } from './pinbox';
import { writeStripedScene } from './scene-files';

/** The smaller already holds more pixels than the cache of chunks, so both fill it. */
const SIDES = [6400, 20_240];
/** Detection skips nodata, which keeps the run short. */
const ROWS_APART = 12;

const [model, ...flags] = process.argv.slice(2);
const folder = await mkdtemp(join(tmpdir(), 'pinbox-scene-'));
try {
  for (const side of SIDES) {
    const scene = join(folder, `${side}.tif`);
    await writeStripedScene(side, ROWS_APART, scene);
    const detect = ['detect', scene, '--model', model, '--out', join(folder, `${side}`), '--format', 'csv', '--json'];
    const { printed, usage } = runPinbox([...detect, ...flags], folder);
    const { backend, counts } = JSON.parse(printed) as { backend: string; counts: Record<string, number> };
    const found = sum(Object.values(counts));
    console.log(`${side} × ${side} on ${backend}: ${found} detections, at most ${Math.round(usage.maxRSS / 1024)} MB`);
  }
} finally {
  await rm(folder, { recursive: true });
}
