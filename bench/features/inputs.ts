/** The files that the features are timed on. Each is written into `folder`, and its path is returned. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { writeArchive } from '../../src/formats/archive/write';
import type { FormatId } from '../../src/formats/table';
import { exported, image, withoutSidecar } from '../../src/formats/testing/files';
import { spreadOut } from '../../src/guess/usual';
import { sampleScenes } from '../../src/imagery/sample';
import { Project } from '../../src/project/project';
import { imagesOf, labelled, OBJECTS_PER_IMAGE } from '../projects';
import { writeStripedScene } from '../scene-files';

/** At scale 1. */
const [IMAGES, PICTURES, SCENE_SIDE, SCENE_OBJECTS] = [100, 2, 5000, 5000];
const CLICKS_PER_PICTURE = 20;

/** Enough to show what lies round the steps. `npm run bench` times the steps themselves. */
export const STEPS = 4;
/** Both front ends have it, on any machine. */
export const BACKEND = 'wasm';

async function writeFolder(folder: string, files: Record<string, string | Uint8Array>): Promise<string> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

const labelFolder = (folder: string, project: Project, format: FormatId) =>
  writeFolder(join(folder, format), withoutSidecar(exported(project, format).files));

/** Many images with many boxes. */
export async function survey(folder: string, scale: number) {
  const size = { width: 256, height: 256 };
  const noise = { type: 'gaussian', mean: 100, sigma: 12 } as const;
  const picture = sharp({ create: { ...size, channels: 3, background: '#000', noise } });
  const jpeg = new Uint8Array(await picture.jpeg().toBuffer());
  const records = imagesOf(scale * IMAGES, { ...size, bytes: jpeg.length });
  const project = labelled(records);
  async function archiveOf(name: string, contents: Project) {
    const [path, file] = [join(folder, `${name}.pinbox.zip`), new Blob([jpeg])];
    const images = new Map(records.map(({ id }) => [id, file]));
    const zip = await writeArchive({ name, records: contents.records(), sightings: [], images, models: new Map() });
    await writeFile(path, new Uint8Array(await zip.arrayBuffer()));
    return path;
  }
  return {
    objects: records.length * OBJECTS_PER_IMAGE,
    images: () => writeFolder(join(folder, 'images'), Object.fromEntries(records.map(({ name }) => [name, jpeg]))),
    archive: () => archiveOf('labelled', project),
    unlabelledArchive: () => archiveOf('unlabelled', new Project(records)),
    labels: (format: FormatId) => labelFolder(folder, project, format),
  };
}

/** Pictures drawn like the sample's, but from other seeds, with a CSV file of clicks. */
export async function harbours(folder: string, scale: number) {
  const files: Record<string, Uint8Array> = {};
  const rows = ['image,x,y,class'];
  for (const { name, width, height, objects, draw } of sampleScenes(scale * PICTURES)) {
    files[name] = await sharp(draw().data, { raw: { width, height, channels: 4 } })
      .jpeg()
      .toBuffer();
    for (const { click, className } of spreadOut(objects, CLICKS_PER_PICTURE))
      rows.push([name, click.x, click.y, className].join());
  }
  return {
    objects: rows.length - 1,
    images: await writeFolder(join(folder, 'images'), files),
    clicks: await writeFolder(join(folder, 'clicks'), { 'clicks.csv': rows.join('\n') }),
  };
}

/** One GeoTIFF whose area and objects both follow the scale. */
export async function scene(folder: string, scale: number) {
  const [name, side] = ['scene.tif', Math.round(SCENE_SIDE * Math.sqrt(scale))];
  await writeStripedScene(side, Infinity, join(folder, name));
  const record = image(name, { width: side, height: side });
  const objects = scale * SCENE_OBJECTS;
  const project = labelled([record], objects);
  return { record, objects, project, image: join(folder, name), labels: await labelFolder(folder, project, 'dota') };
}
