import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits';
import { cornerGap, image, imported, importInto, objectsOf, UTM } from '../testing/files';
import { tryMutations } from '../testing/mutations';
import { CORNERS, cvat, THE_BOX } from '../testing/samples';

const SHIP = `${CORNERS} ship 0\n`;
const finishedIn = (project) => project.images().flatMap(({ name, finished }) => (finished.length ? [name] : []));
const counts = (project) => project.images().map(({ id }) => project.countOnImage('object', id));

describe('clicks and boxes', () => {
  const clicks = 'image,x,y,class\na.jpg,10,10,ship\na.jpg,420,210,ship\na.jpg,401,200,ship\na.jpg,400,200,car\n';

  test('a box joins the nearest click of its class, which keeps its place in order', async () => {
    const objects = objectsOf((await imported({ 'x.csv': clicks, 'a.txt': SHIP })).project);
    expect(objects.map(({ click, box }) => [click.x, !!box])).toEqual([
      [10, false],
      [420, false],
      [401, true],
      [400, false],
    ]);
    expect(cornerGap(objects[2].box, THE_BOX)).toBeLessThan(0.01);
  });

  test('a click joins a box that was read before it, and neither is added again', async () => {
    const files = { 'a.txt': SHIP, 'x.csv': clicks };
    const { project } = await imported(files);
    expect(objectsOf(project).map(({ click, box }) => [click.x, !!box])).toEqual([
      [401, true],
      [10, false],
      [420, false],
      [400, false],
    ]);
    expect((await importInto(project, files)).edit).toEqual([]);
  });

  test('a click just past the edge is kept, and one far outside or a box with no area is reported', async () => {
    const { project, notes } = await imported({
      'x.csv': 'image,x,y\na.jpg,-0.1,9\na.jpg,2000,9\n',
      'a.txt': '5 5 5 5 5 5 5 5 ship 0',
    });
    expect(counts(project)).toEqual([1]);
    expect(notes).toContain('Left out marks that lie outside the images (x.csv, line 3)');
    expect(notes).toContain('Left out boxes with no area (a.txt, line 1)');
  });

  test('a rejected suggestion does not come back', async () => {
    const files = { 'Task1_ship.txt': `a 0.9 ${CORNERS}\n` };
    const { project } = await imported(files);
    project.apply([{ after: { ...project.all('suggestion')[0], rejected: true } }]);
    expect((await importInto(project, files)).edit).toEqual([]);
    expect(finishedIn(project)).toEqual([]);
  });
});

test('accents and stray spaces make no new class, and one that differs in case is pointed out', async () => {
  const { project, notes } = await imported({
    'x.csv': 'image,x,y,class\na,5,5,caf\u00e9\na,6,6, cafe\u0301\na,7,7,Car\na,8,8,car\n',
  });
  expect(project.classes().map(({ name }) => name)).toEqual(['caf\u00e9', 'Car', 'car']);
  expect(notes).toEqual(['Kept classes apart that differ only in case or punctuation ("Car", "car")']);
});

describe('finishing', () => {
  const images = () => [image(), image('empty.jpg'), image('listed.jpg'), image('scene.tif', { width: 5000 })];
  const files = {
    'a.txt': SHIP,
    'empty.txt': '',
    'scene.txt': SHIP,
    'x.xml': '<annotations><image name="listed.jpg"/></annotations>',
  };

  test('takes an image with objects or a file of its own, but not a listed one or a scene', async () => {
    expect(finishedIn((await imported(files, images())).project)).toEqual(['a.jpg', 'empty.jpg']);
  });

  test('takes nothing when the user says no', async () => {
    expect(finishedIn((await imported(files, images(), { finish: 'nothing' })).project)).toEqual([]);
  });

  test('passes over an image whose file is broken, and takes the others', async () => {
    const { project, faults } = await imported(
      { 'a.txt': SHIP, 'empty.txt': `${SHIP}1 2 3`, 'README.txt': 'Ships.' },
      images(),
    );
    expect(faults).toEqual([expect.stringContaining('empty.txt, line 2')]);
    expect([finishedIn(project), counts(project)]).toEqual([['a.jpg'], [1, 0, 0, 0]]);
  });
});

describe('matching', () => {
  test('ignores case, accents’ encoding and the extension, but not a dot in the stem', async () => {
    const images = [image('CAFE\u0301.PNG'), image('s.1.jpg'), image('s.2.jpg')];
    const { project, notes } = await imported({ 'caf\u00e9.txt': SHIP, 's.2.txt': SHIP, 's.3.txt': SHIP }, images);
    expect(counts(project)).toEqual([1, 0, 1]);
    expect(notes).toEqual(['Left out labels for images that are not there (s.3.txt)']);
  });

  test('tells two images with one stem apart by their folders', async () => {
    const files = {
      'set/labels/val/1.txt': SHIP + SHIP,
      'set/labels/train/1.txt': SHIP,
      'set/labels/test/1.txt': SHIP,
    };
    const { project } = await imported({ ...files, 'set/labels/test/1.txt': '' }, [
      image('images/train/1.jpg'),
      image('images/val/1.jpg'),
      image('images/test/1.jpg'),
    ]);
    expect(counts(project)).toEqual([1, 2, 0]);
    expect(project.images().map(({ split }) => split)).toEqual(['train', 'val', 'test']);
    expect(counts((await imported(files, [image('train/images/1.jpg')])).project)).toEqual([1]);
  });

  test('names both images when it cannot tell them apart', async () => {
    const { faults } = await imported({ 'a.txt': SHIP }, [image('a.jpg'), image('a.png')]);
    expect(faults).toEqual(['a.txt: the labels fit both a.jpg and a.png. Rename one of those images.']);
  });

  test('gives a map point to each raster that it falls on', async () => {
    const east = (metres) => ({ ...UTM, toMap: UTM.toMap.with(4, 500_000 + metres) });
    const images = [0, 400, 800].map((metres) => image(`${metres}.tif`, { georeference: east(metres) }));
    const { project } = await imported({ 'x.csv': 'X,Y\n500450,4999900\n' }, images);
    expect(images.map(({ id }) => objectsOf(project, id)[0]?.click)).toEqual([
      { x: 900, y: 200 },
      { x: 100, y: 200 },
      undefined,
    ]);
  });
});

test.each([
  ['levels of nesting', 'x.json', '['.repeat(1e6)],
  ['levels of nesting', 'x.xml', '<a>'.repeat(1e6)],
  ['levels of nesting', 'x.xml', '<a b="/>">'.repeat(1e5)],
  ['objects', 'x.csv', `x,y\n${'1,2\n'.repeat(LIMITS.objects + 5)}`],
  ['classes', 'x.csv', `x,y,class\n${Array.from({ length: LIMITS.classes + 1 }, (_, i) => `5,5,c${i}`).join('\n')}`],
  ['classes', 'a.txt', '4000000000 0.5 0.5 0.1 0.1'],
  ['corners in a polygon', 'x.xml', cvat(`<polygon label="a" points="${'1,2;'.repeat(6000)}1,2"/>`)],
])('too many %s in %s are refused', async (what, name, text) => {
  const { faults } = await imported({ [name]: text });
  expect(faults).toEqual([
    expect.stringMatching(new RegExp(`^${name}.*: more than [\\d,]+ ${what}, which is the limit`)),
  ]);
});

test('damaged files give a valid project or a fault that names the file', async () => {
  const { read, refused } = await tryMutations(400, 1);
  expect(Math.min(read, refused)).toBeGreaterThan(50);
});
