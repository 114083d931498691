import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, stat, truncate, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { placedAt, plainTiff, TAG } from '../imagery/testing/write-tiff';
import { encodeModel } from '../learning/model-file';
import { conv, output } from '../learning/network/description';
import { Finder } from '../learning/soodpp/finder';
import { CLASSES } from '../learning/soodpp/network';
import { noisyDetector } from '../learning/testing/detectors';
import { detectCommand } from './detect';

const network = {
  inputChannels: 4,
  layers: [
    ...['a', 'b', 'c'].map((name) => conv(name, 4, { stride: 2 })),
    output('boxes', CLASSES, 'c'),
    output('classes', 2, 'c'),
  ],
};

/** A section is 2,048 px wide. */
const SECTIONS = ['a.tif 0', 'b.tif 0', 'b.tif 2048', 'b.tif 4096', 'c.tif 0'];
const { find } = Finder.prototype;

let root;
const at = (path) => join(root, path);
const JOURNAL = 'out/.pinbox-detect.jsonl';

const writeImage = (name, width, seed) => {
  const samples = Uint8Array.from({ length: width * 64 }, (_, i) => (i * i * seed) % 251);
  return writeFile(at(`images/${name}`), plainTiff(width, 64, samples));
};
const writeModel = (scale) => writeFile(at('model'), encodeModel(noisyDetector(network, { scales: [scale] })));

const ctrlC = () => process.emit('SIGINT');
const crash = () => {
  throw new Error('crashed');
};

/** `during` maps a section to what happens as it is searched. */
async function detect({ out = 'out', flags = [], during = {} } = {}) {
  const searched = [];
  vi.spyOn(Finder.prototype, 'find').mockImplementation(function (image, area) {
    searched.push(`${image.name} ${area.x}`);
    during[searched.at(-1)]?.();
    return find.call(this, image, area);
  });
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {});
  const words = [at('images'), '--model', at('model'), '--out', at(out), '--backend', 'wasm', '--json', ...flags];
  await detectCommand().parseAsync(words, { from: 'user' });
  return { searched, counts: JSON.parse(printed.mock.lastCall[0]).counts };
}

const crashAt = (section) => expect(detect({ during: { [section]: crash } })).rejects.toThrow('crashed');

async function filesIn(folder) {
  const read = async (name) => [name, await readFile(at(`${folder}/${name}`), 'utf8')];
  return Object.fromEntries(await Promise.all((await readdir(at(folder))).map(read)));
}

/** Runs to the end, compares with a run in a new folder, and returns the sections that were searched. */
async function finish(flags = []) {
  const [resumed, unbroken] = [await detect({ flags }), await detect({ out: 'unbroken', flags })];
  expect(resumed.counts).toEqual(unbroken.counts);
  expect(await filesIn('out')).toEqual(await filesIn('unbroken'));
  return resumed.searched;
}

beforeEach(async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(process.stderr, 'write').mockImplementation(() => true);
  root = await mkdtemp(join(tmpdir(), 'pinbox-detect-'));
  await mkdir(at('images'));
  await Promise.all([writeImage('a.tif', 90, 3), writeImage('b.tif', 4200, 5), writeImage('c.tif', 90, 7)]);
  await writeModel(0.25);
});

afterEach(async () => {
  vi.restoreAllMocks();
  await rm(root, { recursive: true });
});

test('a whole run finds something on every image, and leaves only its results', async () => {
  expect((await detect()).searched).toEqual(SECTIONS);
  const files = await filesIn('out');
  expect(Object.keys(files)).toEqual(['Task1_boat.txt', 'Task1_car.txt', 'pinbox.meta']);
  expect(new Set((files['Task1_boat.txt'] + files['Task1_car.txt']).match(/^\w/gm))).toEqual(new Set('abc'));
});

async function rowsFound(rasters, model) {
  await rm(at('images'), { recursive: true });
  await mkdir(at('images'));
  for (const [name, bytes] of Object.entries(rasters)) await writeFile(at(`images/${name}`), bytes);
  await writeFile(at('model'), encodeModel(noisyDetector(network, model)));
  await detect({ flags: ['--format', 'csv', '--min-score', '0'] });
  return Papa.parse((await filesIn('out'))['labels.csv'], { header: true, dynamicTyping: true, skipEmptyLines: true })
    .data;
}

test('nothing is found on nodata', async () => {
  const rightHalf = Uint8Array.from({ length: 128 * 64 }, (_, i) => (i % 128 < 64 ? 0 : 1 + ((i * i) % 251)));
  const rows = await rowsFound({ 'half.tif': plainTiff(128, 64, rightHalf, { [TAG.nodata]: '0' }) });
  expect(new Set(rows.map(({ x }) => x >= 64))).toEqual(new Set([true]));
});

test('the same ground at two resolutions gives the same sizes in metres', async () => {
  const raster = (side) => {
    const cellOf = (at) => Math.floor((at * 8) / side);
    const samples = Uint8Array.from(
      { length: side * side },
      (_, i) => (cellOf(i % side) * 37 + cellOf(i / side) * 91) % 256,
    );
    // On the equator, a metre of Web Mercator is one on the ground.
    return plainTiff(side, side, samples, placedAt(3857, 0, 0, 64 / side));
  };
  const rows = await rowsFound({ 'coarse.tif': raster(64), 'fine.tif': raster(128) }, { metresPerPixel: 1 });
  const [coarse, fine] = ['coarse.tif', 'fine.tif'].map((name) => rows.find(({ image }) => image === name));
  expect(fine.length / coarse.length).toBeCloseTo(1, 1);
  expect(fine.box_w / coarse.box_w).toBeCloseTo(2, 1);
});

test.each(['task1', 'csv', 'coco'])('Ctrl-C writes what is found as %s, and the next run goes on', async (format) => {
  const flags = ['--format', format, '--min-score', '0.01'];
  await detect({ flags, during: { 'b.tif 0': ctrlC } });
  expect(await readdir(at('out'))).toContain('pinbox.meta');
  expect(await finish(flags)).toEqual(SECTIONS.slice(2));
});

test('a torn last write costs one section, also after a second crash', async () => {
  await crashAt('b.tif 4096');
  await truncate(at(JOURNAL), (await stat(at(JOURNAL))).size - 1);
  const again = vi.fn();
  await expect(detect({ during: { 'b.tif 2048': again, 'c.tif 0': crash } })).rejects.toThrow('crashed');
  expect(again).toHaveBeenCalledOnce();
  expect(await finish()).toEqual(['c.tif 0']);
});

test('a damaged line is searched again, with the rest of its image', async () => {
  await crashAt('c.tif 0');
  const text = await readFile(at(JOURNAL), 'utf8');
  await writeFile(at(JOURNAL), text.replace('"section":1', '\0'.repeat(11)));
  expect(await finish()).toEqual(SECTIONS.slice(2));
});

test('a run that was killed while it wrote its files searches nothing again, and its draft goes', async () => {
  await detect({ during: { 'c.tif 0': ctrlC } });
  const draft = at(`out/.${randomUUID()}.part`);
  await writeFile(draft, 'a 0.');
  await utimes(draft, 0, 0);
  expect(await finish()).toEqual([]);
});

test.each([
  ['model', () => writeModel(0.2), []],
  ['least score', () => {}, ['--min-score', '0.3']],
  ['format, with its own least score,', () => {}, ['--format', 'csv']],
])('another %s starts afresh', async (_, change, flags) => {
  await crashAt('c.tif 0');
  await change();
  expect(await finish(flags)).toEqual(SECTIONS);
});

test('an image with other pixels, but the same size and date, is searched again, and only that one', async () => {
  await utimes(at('images/a.tif'), 0, 0);
  await crashAt('c.tif 0');
  await writeImage('a.tif', 90, 11);
  await utimes(at('images/a.tif'), 0, 0);
  expect(await finish()).toEqual(['a.tif 0', 'c.tif 0']);
});

test('an image that gains a world file is searched again, and one that is gone leaves nothing', async () => {
  await crashAt('c.tif 0');
  await writeFile(at('images/a.tfw'), '1 0 0 -1 0 0');
  await rm(at('images/b.tif'));
  expect(await finish()).toEqual(['a.tif 0', 'c.tif 0']);
});
