import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { image } from '../formats/testing/files';
import { CORNERS, THE_BOX } from '../formats/testing/samples';
import { Project } from '../project/project';
import { convertCommand } from './convert';
import { openImages } from './images';
import { addLabels, readDetections, writeDetections } from './labels';

let root;
const at = (path) => join(root, path);

async function put(path, content) {
  await mkdir(dirname(at(path)), { recursive: true });
  await writeFile(at(path), content);
  return at(path);
}

const picture = (width, height) => sharp({ create: { width, height, channels: 3, background: 'white' } });
const redDot = (left, top) => [
  { input: { create: { width: 6, height: 6, channels: 3, background: 'red' } }, left, top },
];
const convert = (labels, out, ...rest) =>
  convertCommand().parseAsync([at('images'), '--labels', at(labels), '--out', at(out), ...rest], { from: 'user' });

beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'pinbox-'));
  vi.spyOn(console, 'error').mockImplementation(() => {});
  for (const name of ['a', 'b'])
    await put(`images/${name}.png`, await picture(1000, 500).composite(redDot(797, 297)).png().toBuffer());
  await put('dota/a.txt', `${CORNERS} ship 0\n`);
});

afterEach(() => rm(root, { recursive: true }));

test('--labels finishes an image for every class, and --partial finishes nothing', async () => {
  const { project } = await openImages(at('images'));
  await addLabels(project, {
    labels: [at('dota')],
    partial: [await put('clicks.csv', 'image,x,y,class\nb.png,5,5,car')],
  });
  expect(project.images().map(({ id, finished }) => [project.countOnImage('object', id), finished.length])).toEqual([
    [1, 2],
    [1, 0],
  ]);
});

test('--finished says where a scene is finished', async () => {
  const areasWith = async (finished) => {
    const project = new Project(['a.tif', 'unlabelled.tif'].map((name) => image(name, { width: 5000 })));
    await addLabels(project, { labels: [at('dota')], finished });
    expect(project.images().flatMap(({ finished }) => finished)).toEqual([]);
    return project.all('area').map(({ rect }) => Object.values(rect).map(Math.round));
  };
  expect(await areasWith(undefined)).toEqual([]);
  expect(await areasWith('all')).toEqual([[0, 0, 5000, 500]]);
  expect(await areasWith(await put('areas/a.txt', '100 100 900 110 897 350 97 340 area'))).toEqual([
    [100, 110, 797, 230],
  ]);
  await expect(areasWith(await put('areas/a.txt', '100 100 900 100 900 400 800 400 area'))).rejects.toThrow(
    'must be a rectangle',
  );
});

test('a YOLO-OBB export holds its images, and its labels folder alone finds the class names', async () => {
  await convert('dota', 'yolo', '--format', 'yolo-obb');
  expect(await readFile(at('yolo/images/train/a.png'))).toEqual(await readFile(at('images/a.png')));
  await convert('yolo/labels/train', 'back', '--format', 'dota');
  expect(await readFile(at('back/a.txt'), 'utf8')).toBe(`${CORNERS} ship 0\n`);
});

test('a tile shows what its labels point at', async () => {
  await put('clicks.csv', 'image,x,y,class\na.png,800,300,dot');
  await convert('clicks.csv', 'tiles', '--format', 'csv', '--tile', '512');
  const [, row] = (await readFile(at('tiles/labels.csv'), 'utf8')).split('\n');
  const [name, left, top] = row.split(',');
  const pixel = await sharp(at(`tiles/images/${name}`))
    .extract({ left: Number(left), top: Number(top), width: 1, height: 1 })
    .raw()
    .toBuffer();
  expect([...pixel]).toEqual([255, 0, 0, 255]);
});

test('a point stays on its dot in a JPEG with EXIF orientation 6', async () => {
  // Stored as 40 × 20 with the dot at (8, 5). Turned clockwise, that is (15, 8) in 20 × 40.
  const stored = await picture(40, 20).composite(redDot(5, 2)).png().toBuffer();
  await put(
    'exif/e.jpg',
    await sharp(stored).withMetadata({ orientation: 6 }).jpeg({ quality: 100, chromaSubsampling: '4:4:4' }).toBuffer(),
  );
  await put(
    'exif/e.json',
    JSON.stringify({
      imageWidth: 20,
      imageHeight: 40,
      shapes: [{ label: 'dot', shape_type: 'point', points: [[15, 8]] }],
    }),
  );
  const { project, imagery } = await openImages(at('exif'));
  await addLabels(project, { labels: [at('exif')] });
  const size = { width: 1, height: 1 };
  const { data } = await imagery.read(project.images()[0], { ...project.all('object')[0].click, ...size }, size);
  expect(data[0] - data[1]).toBeGreaterThan(200);
});

test('detections come back with their scores, and finish nothing', async () => {
  const opened = await openImages(at('images'));
  const found = new Map([
    ['a.png', [{ className: 'small car', box: THE_BOX, score: 0.25 }]],
    ['b.png', []],
  ]);
  for (const format of ['task1', 'dota']) {
    await writeDetections(opened, at(`found/${format}`), format, ['small car', 'ship'], found);
    expect(await readDetections(opened.project, at(`found/${format}`))).toEqual(found);
  }
  expect(await readFile(at('found/task1/Task1_small-car.txt'), 'utf8')).toBe(`a 0.25 ${CORNERS}\n`);
  await addLabels(opened.project, { labels: [at('found/dota')] });
  expect(opened.project.images().flatMap(({ finished }) => finished)).toEqual([]);
});

test('nothing is written over the labels that were read, or when none of them fits', async () => {
  await expect(convert('dota', 'dota', '--format', 'dota')).rejects.toThrow('is an input');
  expect(await readdir(at('dota'))).toEqual(['a.txt']);
  await put('other/z.txt', `${CORNERS} ship 0\n`);
  await expect(convert('other', 'out', '--format', 'dota')).rejects.toThrow(/no labels for these images.*z\.txt/);
});
