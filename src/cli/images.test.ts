import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { writeZip } from '../formats/archive/zip';
import { placedAt, plainTiff } from '../imagery/testing/write-tiff';

const root = await mkdtemp(join(tmpdir(), 'pinbox-images-'));
afterAll(() => rm(root, { recursive: true }));

// The cache's place is read on import.
vi.stubEnv('XDG_CACHE_HOME', join(root, 'cache'));
const { painted } = await import('../imagery/testing/files');
const { openImages } = await import('./images');

const png = await painted(3, 2, () => [1, 2, 3])
  .png()
  .toBuffer();
const FILES = { 'b.png': png, 'b.pgw': '1 0 0 -1 10.5 19.5', 'a/船.png': png, 'notes.txt': 'hello', '._b.png': 'junk' };

async function folderOf(name, files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, name, path)), { recursive: true });
    await writeFile(join(root, name, path), content);
  }
  return join(root, name);
}

async function zipOf(name, files) {
  const zip = await writeZip(Object.entries(files).map(([name, content]) => ({ name, content })));
  return join(await folderOf('zips', { [name]: Buffer.from(await zip.arrayBuffer()) }), name);
}

test.each([
  ['a folder', () => folderOf('good', FILES), ['a/船.png', 'b.png']],
  ['a zip', () => zipOf('good.zip', FILES), ['a/船.png', 'b.png']],
  ['one image', async () => join(await folderOf('one', FILES), 'b.png'), ['b.png']],
])('%s opens in order of name, with its world files', async (_, make, names) => {
  const { project, imagery } = await openImages(await make());
  expect(project.images().map(({ name }) => name)).toEqual(names);
  const image = project.images().at(-1);
  expect(image.georeference.toMap).toEqual([1, 0, 0, -1, 10, 20]);
  const { data } = await imagery.read(image, { x: 0, y: 0, width: 1, height: 1 }, { width: 1, height: 1 });
  expect([...data]).toEqual([1, 2, 3, 255]);
});

test('a raster with a withdrawn EPSG code opens, with a warning that names the cause', async () => {
  const said = vi.spyOn(console, 'error').mockImplementationOnce(() => {});
  const raster = plainTiff(1, 1, new Uint8Array(1), placedAt(6956, 600_000, 1_900_000, 1));
  await openImages(await folderOf('withdrawn', { 'v.tif': raster }));
  expect(said).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/^v.tif .*EPSG:6956 is withdrawn/));
});

test('a scene in a zip is read from a file on disk that has no name', async () => {
  const side = 11_600;
  const samples = new Uint8Array(side * side).fill(77, -1);
  const { project, imagery } = await openImages(await zipOf('scene.zip', { 's.tif': plainTiff(side, side, samples) }));
  const corner = { x: side - 1, y: side - 1, width: 1, height: 1 };
  expect([...(await imagery.read(project.images()[0], corner, corner)).data]).toEqual([77, 77, 77, 255]);
  expect(await readdir(join(root, 'cache/pinbox'))).toEqual([]);
});

test.each([
  [() => folderOf('bad', { ...FILES, 'c.jpg': 'text' }), /^c.jpg: not an image/],
  [() => folderOf('none', { 'notes.txt': '' }), /none: no JPEG, PNG/],
  [() => join(root, 'absent'), /absent: no such file or folder/],
])('bad input is named with its cause (%#)', async (make, message) => {
  await expect(openImages(await make())).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});
