import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { Project } from '../../project/project';
import { exported, image, imported, UTM, withoutSidecar } from '../testing/files';
import { CORNERS, THE_BOX } from '../testing/samples';
import { countError, countsTable } from './counts';

const SHIP = { kind: 'class', id: 'c', order: 0, name: 'ship', colour: '#ffffff' };
const done = (name, fields) => image(name, { finished: ['c'], ...fields });
let order = 0;
const object = (imageId, fields) => ({ kind: 'object', id: `o${++order}`, order, imageId, classId: 'c', ...fields });
const area = (rect, fields) => ({
  kind: 'area',
  id: `a${++order}`,
  imageId: 's.tif',
  rect,
  finished: ['c'],
  heldOut: false,
  ...fields,
});
const splitsOf = (...images) =>
  Object.fromEntries(
    exported(new Project([SHIP, ...images]), 'yolo-obb').pictures.map((path) => path.split('/').slice(1).reverse()),
  );

test('DOTA holds the corners worked out by hand', () => {
  const { files } = exported(new Project([SHIP, image(), object('a.jpg', { box: THE_BOX })]), 'dota');
  expect(files['a.txt']).toBe(`${CORNERS} ship 0\n`);
});

test('images with one stem get files of their own', () => {
  const { files } = exported(
    new Project([SHIP, ...['p/a.jpg', 'q/a.jpg', 'b.jpg', 'b.png', 'p/c.jpg'].map((name) => done(name))]),
    'dota',
  );
  expect(Object.keys(files)).toEqual(['p/a.txt', 'q/a.txt', 'b.jpg.txt', 'b.png.txt', 'c.txt', 'pinbox.meta']);
});

describe('a training set', () => {
  test('trims a box whose centre is 20 px past the edge until Ultralytics takes it, and says so', () => {
    const { files, notes } = exported(
      new Project([SHIP, done('a.jpg'), object('a.jpg', { box: { ...THE_BOX, cx: 1020 } })]),
      'yolo-obb',
    );
    const [, x1, y1, x2, y2, x3, y3, x4] = files['labels/train/a.txt'].split(' ').map(Number);
    expect((Math.min(x1, x2, x3, x4) + Math.max(x1, x2, x3, x4)) / 2).toBeLessThanOrEqual(1);
    // The end that is in the picture has not moved, and the corners are still square.
    expect([x1 * 1000, y1 * 500]).toEqual([expect.closeTo(953.397, 1), expect.closeTo(115.359, 1)]);
    expect((x2 - x1) * (x3 - x2) * 1000 ** 2 + (y2 - y1) * (y3 - y2) * 500 ** 2).toBeCloseTo(0, 1);
    expect(notes[notes.length - 1]).toMatch(/^Trimmed boxes that lie mostly outside their image.*\(a\.jpg\)$/);
  });

  test('tells of open suggestions on the images that it holds', () => {
    const on = (imageId) => ({ kind: 'suggestion', id: imageId, imageId, classId: 'c', box: THE_BOX, score: 0.9 });
    const { notes } = exported(
      new Project([SHIP, done('a.jpg'), image('b.jpg'), on('a.jpg'), on('b.jpg')]),
      'yolo-obb',
    );
    expect(notes).toContain('Left out suggestions that nobody accepted, which will train as background (a.jpg)');
  });

  test('holds only finished images, and counts the boxes that nobody reviewed', () => {
    const guessed = object('a.jpg', { click: { x: 1, y: 1 } });
    const machine = { kind: 'machine', id: guessed.id, box: THE_BOX, source: 'guess', doubt: 0.5 };
    const records = [
      done('a.jpg'),
      guessed,
      machine,
      done('empty.jpg', { heldOut: true }),
      image('started.jpg'),
      object('started.jpg', { box: THE_BOX }),
      image('new.jpg'),
    ];
    const { files, pictures, summary, notes } = exported(new Project([SHIP, ...records]), 'yolo-obb');
    expect(pictures).toEqual(['images/train/a.jpg', 'images/val/empty.jpg']);
    expect(files['labels/val/empty.txt']).toBe('');
    expect(summary).toBe('YOLO-OBB: 1 box on 2 images (train 1, val 1). Nobody reviewed 1 machine box.');
    expect(notes).toEqual([
      'Left out images that are not finished for every class (started.jpg)',
      'Left out unlabelled images (new.jpg)',
    ]);
  });

  test('keeps imported splits, and moves a copy to the stricter side', () => {
    const images = [
      done('a.jpg', { split: 'train' }),
      done('b.jpg', { split: 'test' }),
      done('c_jpg.rf.01ab.jpg', { split: 'train' }),
      done('c_jpg.rf.02cd.jpg', { split: 'val' }),
    ];
    expect(Object.values(splitsOf(...images))).toEqual(['train', 'test', 'val', 'val']);
  });

  test('gives a fifth to val, with tiles of one scene and copies of one image on one side', () => {
    const families = Array.from({ length: 20 }, (_, i) =>
      i % 2 ? [`P${i}__0__0.jpg`, `P${i}__1024__824___0.jpg`] : [`n${i}_png.rf.aa11.jpg`, `n${i}_png.rf.bb22.jpg`],
    );
    const splits = splitsOf(...families.flat().map((name) => done(name)));
    for (const [one, other] of families) expect(splits[one]).toBe(splits[other]);
    expect(Object.values(splits).filter((split) => split === 'val')).toHaveLength(8);
  });

  test('takes only the finished areas of a scene, as tiles', () => {
    const scene = image('s.tif', { width: 9000, height: 9000 });
    const project = new Project([
      SHIP,
      scene,
      area({ x: 2000, y: 3000, width: 1500, height: 600 }),
      object('s.tif', { box: { ...THE_BOX, cx: 2400, cy: 3200 } }),
      object('s.tif', { box: THE_BOX }),
    ]);
    const { files, pictures } = exported(project, 'dota', { scope: 'training set' });
    expect(pictures).toEqual(['images/s__2000__3000.png', 'images/s__2476__3000.png']);
    expect(files['s__2000__3000.txt']).toBe(`${CORNERS} ship 0\n`);
    expect(files['s__2476__3000.txt']).toBe('-142.603 115.359 30.603 215.359 -9.397 284.641 -182.603 184.641 ship 2\n');
  });

  test('never trains on a held-out area of a scene', () => {
    const square = (x) => ({ x, y: 0, width: 1000, height: 1000 });
    const project = new Project([
      SHIP,
      done('a.jpg'),
      image('s.tif', { width: 9000, height: 9000 }),
      area(square(0)),
      area(square(5000), { heldOut: true }),
    ]);
    expect(exported(project, 'yolo-obb').pictures).toEqual([
      'images/train/a.jpg',
      'images/val/s__0__0.png',
      'images/val/s__5000__0.png',
    ]);
  });
});

describe('on the map', () => {
  // 20 px of half a metre, pointing 30° south of east.
  const boat = { ...THE_BOX, w: 20, h: 8 };
  const project = () =>
    new Project([
      SHIP,
      image('a.jpg', { georeference: UTM }),
      object('a.jpg', { box: boat }),
      image('b.jpg'),
      object('b.jpg', { box: boat }),
    ]);

  test('GeoJSON is in WGS 84 with counter-clockwise rings, and in metres', () => {
    const { files, notes } = exported(project(), 'geojson');
    const { crs, features } = JSON.parse(files['labels.geojson']);
    const [ring] = features[0].geometry.coordinates;
    const [a, b, c] = ring;
    expect([crs, ring.length, ring[4]]).toEqual([undefined, 5, a]);
    expect(a).toEqual([expect.closeTo(15.0025, 3), expect.closeTo(45.1526, 3)]);
    expect((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).toBeGreaterThan(0);
    // UTM's scale on the central meridian is 0.9996.
    expect(features[0].properties).toMatchObject({
      class: 'ship',
      source: 'user',
      length: 10.004,
      width: 4.002,
      heading: 120,
      unit: 'm',
    });
    expect(notes).toEqual(['Left out images with no georeference (b.jpg)']);
  });

  test('GeoJSON can stay in the raster’s own system', () => {
    const { crs, features } = JSON.parse(exported(project(), 'geojson', { ownCrs: true }).files['labels.geojson']);
    expect(crs.properties.name).toBe('urn:ogc:def:crs:EPSG::32633');
    expect(features[0].geometry.coordinates[0][0]).toEqual([
      expect.closeTo(500_196.67, 2),
      expect.closeTo(4_999_904.232, 2),
    ]);
  });

  const boatIn = (crs) =>
    new Project([SHIP, image('a.jpg', { georeference: { ...UTM, crs } }), object('a.jpg', { box: boat })]);

  test('a withdrawn code is refused in WGS 84 with the cause, and kept in the raster’s own system', async () => {
    const withdrawn = boatIn({ ...UTM.crs, epsg: 6956 });
    expect(() => exported(withdrawn, 'geojson')).toThrow('EPSG:6956 is withdrawn');
    const own = withoutSidecar(exported(withdrawn, 'geojson', { ownCrs: true }).files);
    expect(own['labels.geojson']).toContain('EPSG::6956');
    const refused = [expect.stringContaining('EPSG:6956 is withdrawn')];
    expect((await imported(own, withdrawn.images())).faults).toEqual([]);
    expect((await imported(own, project().images())).faults).toEqual(refused);
    expect((await imported({ 'x.csv': 'lat,lon\n45.153,15.001' }, withdrawn.images())).faults).toEqual(refused);
  });

  test.each(['geojson', 'csv'])('%s warns of an old datum', (format) => {
    const { notes } = exported(boatIn({ definition: '+proj=utm +zone=33 +ellps=intl' }), format);
    expect(notes).toEqual([expect.stringContaining('hundreds of metres off')]);
  });

  test('CSV is in metres where known, and in pixels elsewhere', () => {
    expect(
      Papa.parse(exported(project(), 'csv').files['labels.csv'], { header: true, skipEmptyLines: true }).data,
    ).toMatchObject([
      { image: 'a.jpg', length: '10.004', heading: '120', unit: 'm', doubt: '0' },
      { image: 'b.jpg', length: '20', heading: '120', unit: 'px', longitude: '' },
    ]);
  });
});

test('counts are per class and area, with confirmed and suggested apart', () => {
  const suggestion = (cx, score) => ({
    kind: 'suggestion',
    id: `s${++order}`,
    imageId: 's.tif',
    classId: 'c',
    box: { ...THE_BOX, cx },
    score,
  });
  const records = [
    image('s.tif'),
    area({ x: 0, y: 0, width: 500, height: 500 }),
    object('s.tif', { box: THE_BOX }),
    object('s.tif', { click: { x: 900, y: 9 } }),
  ];
  const project = new Project([SHIP, ...records, suggestion(100, 0.9), suggestion(200, 0.1), suggestion(700, 0.6)]);
  // Of 10 held-out objects, 9 are among the 12 detections at the threshold.
  const error = countError(
    [
      { score: 0.9, precision: 1, recall: 0.5 },
      { score: 0.5, precision: 9 / 12, recall: 0.9 },
      { score: 0.1, precision: 0.5, recall: 1 },
    ],
    0.5,
  );
  expect(
    countsTable(project, new Map([['c', 0.5]]), new Map([['c', error]]))
      .split('\n')
      .slice(1),
  ).toEqual(['s.tif,Whole image,ship,2,2,20', 's.tif,Area 1,ship,1,1,20', '']);
});
