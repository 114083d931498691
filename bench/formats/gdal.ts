/**
 * Asks GDAL where our GeoJSON lies on each raster given, and fails if a corner is more than 0.1 px from where it was drawn.
 * Needs `ogr2ogr`, `gdalsrsinfo` and `gdaltransform` on PATH.
 */
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { max, min } from 'd3-array';
import { openImages } from '../../src/cli/images';
import { pointsFrom } from '../../src/formats/syntax/text';
import { exported, importInto } from '../../src/formats/testing/files';
import { type Box, cornersOf } from '../../src/geometry/box';
import { distance, type Point } from '../../src/geometry/point';
import { InputError } from '../../src/host/input-error';

const TOLERANCE = 0.1;

const run = (program: string, args: string[], input?: string) =>
  execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe' });

/** The ring of each feature in the raster's pixels, with GDAL doing all reading and reprojection. */
function ringsOn(raster: string, layer: string, hasSystem: boolean): Point[][] {
  const target = hasSystem ? ['-t_srs', run('gdalsrsinfo', ['--single-line', '-o', 'wkt2', raster]).trim()] : [];
  const table = run('ogr2ogr', ['-f', 'CSV', '-lco', 'GEOMETRY=AS_WKT', ...target, '/vsistdout/', layer]);
  return [...table.matchAll(/POLYGON \(\((.*?)\)\)/g)].map(([, ring]) => {
    const pixels = run('gdaltransform', ['-i', '-output_xy', raster], `${ring.replaceAll(',', '\n')}\n`);
    return pointsFrom(pixels.trim().split(/\s+/).map(Number));
  });
}

async function worstGap(raster: string, ownCrs: boolean, layer: string): Promise<number> {
  const { project } = await openImages(raster);
  const [{ name, width, height, georeference }] = project.images();
  const spots = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0.5, 0.5],
  ];
  const boxes = spots.map(([u, v]): Box => ({
    cx: 5 + u * (width - 10),
    cy: 5 + v * (height - 10),
    w: 8,
    h: 4,
    angle: 0.5,
  }));
  const lines = boxes.map(
    (box) =>
      `${cornersOf(box)
        .flatMap(({ x, y }) => [x, y])
        .join(' ')} ship 0\n`,
  );
  await importInto(project, { [`${name}.txt`]: lines.join('') });
  await writeFile(layer, exported(project, 'geojson', { ownCrs }).files['labels.geojson']);
  const rings = ringsOn(raster, layer, !!georeference?.crs);
  return (
    max(
      boxes.flatMap((box, i) =>
        cornersOf(box).map((corner) => min(rings[i], (point) => distance(point, corner)) ?? Infinity),
      ),
    ) ?? Infinity
  );
}

const folder = await mkdtemp(join(tmpdir(), 'pinbox-'));
for (const raster of process.argv.slice(2)) {
  for (const ownCrs of [false, true]) {
    const title = `${basename(raster)}, ${ownCrs ? 'own system' : 'WGS 84'}`;
    try {
      const gap = await worstGap(raster, ownCrs, join(folder, 'labels.geojson'));
      console.log(`${title}: ${gap.toFixed(5)} px`);
      if (!(gap <= TOLERANCE)) process.exitCode = 1;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log(`${title}: ${error.message}`);
    }
  }
}
await rm(folder, { recursive: true });
