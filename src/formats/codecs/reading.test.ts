import { describe, expect, test } from 'vitest';
import { cornerGap, image, imported, objectsOf, UTM } from '../testing/files';
import { CORNERS, cvat, labelStudio, SAMPLES, tags, THE_BOX, voc } from '../testing/samples';

test.each(Object.entries(SAMPLES))('%s gives the one box, with its first corner', async (_, files) => {
  const { project, faults } = await imported(files, [image('a.jpg', { georeference: UTM })]);
  expect(faults).toEqual([]);
  const objects = objectsOf(project);
  expect(objects.map(({ name }) => name)).toEqual(['ship']);
  expect(cornerGap(objects[0].box, THE_BOX)).toBeLessThan(0.01);
});

test('a polygon becomes its smallest rectangle', async () => {
  // A 50 × 10 rectangle along (4, 3), with one corner cut off.
  const { project } = await imported({
    'x.xml': cvat('<polygon label="a" points="100,100;140,130;137,134;130,135;94,108"/>'),
  });
  expect(
    cornerGap(objectsOf(project)[0].box, { cx: 117, cy: 119, w: 50, h: 10, angle: Math.atan2(3, 4) }),
  ).toBeLessThan(1e-6);
});

test('a negative Label Studio height is a box that was dragged upwards', async () => {
  const { project } = await imported({ 'x.json': labelStudio({ x: 10, y: 40, width: 20, height: -10, rotation: 0 }) });
  expect(objectsOf(project)[0].box).toEqual({ cx: 200, cy: 175, w: 200, h: 50, angle: 0 });
});

test('each CVAT point is an object, and a polyline is reported', async () => {
  const { project, notes } = await imported({
    'x.xml': cvat('<points label="a" points="1,2;3,4"/>\n<polyline label="a" points="1,2;3,4"/>'),
  });
  expect(objectsOf(project).map(({ click }) => click)).toEqual([
    { x: 1, y: 2 },
    { x: 3, y: 4 },
  ]);
  expect(notes).toEqual(['Left out shapes that outline no object (polyline) (x.xml, line 5)']);
});

test('upright boxes are final or hints, as the user says', async () => {
  const files = { 'a.xml': voc({ bndbox: tags({ xmin: 10, ymin: 20, xmax: 50, ymax: 40 }) }) };
  const [final] = objectsOf((await imported(files)).project);
  const [hint] = objectsOf((await imported(files, [image()], { uprightAreHints: true })).project);
  expect([final.box, final.upright]).toEqual([{ cx: 30, cy: 30, w: 40, h: 20, angle: 0 }, undefined]);
  expect([hint.box, hint.upright]).toEqual([undefined, { x: 10, y: 20, width: 40, height: 20 }]);
});

describe('CSV', () => {
  const clicks = async (text, images = [image(), image('007.png')]) => {
    const { project, faults } = await imported({ 'x.csv': text }, images);
    return (
      faults[0] ??
      project
        .images()
        .flatMap(({ id }) => objectsOf(project, id).map(({ click, name }) => [id, click.x, click.y, name]))
    );
  };

  test.each(
    Object.entries({
      'nothing odd': 'image,x,y,class\na.jpg,10.5,20.25,car\n007,30,40,big boat\n',
      'semicolons and decimal commas': 'image;x;y;class\r\na.jpg;10,5;20,25;car\r\n007;30;40;big boat\r\n',
      'a byte order mark, a title and empty rows':
        '\ufeffSurvey, May\n\nFile Name,Label,X (px),Y (px)\na.jpg,car,10.5,20.25\n,,,\n007,"big boat",30,40',
      'rows before columns': 'image\trow\tcol\tclass\na.jpg\t20.25\t10.5\tcar\n007\t40\t30\tbig boat\n',
      'no header': 'a.jpg,10.5,20.25,car\n007.png,30,40,big boat\n',
      'makesense.ai’s columns': 'car,10.5,20.25,a.jpg,1000,500\nbig boat,30,40,007.png,1000,500\n',
      fractions: 'image,x,y,class\na.jpg,0.0105,0.0405,car\n007,0.03,0.08,big boat\n',
    }),
  )('with %s gives the same clicks', async (_, text) => {
    expect(await clicks(text)).toEqual([
      ['a.jpg', expect.closeTo(10.5), expect.closeTo(20.25), 'car'],
      ['007.png', 30, 40, 'big boat'],
    ]);
  });

  test('numbers that could be any column raise a question', async () => {
    expect(await clicks('a.jpg,3,10.5,20.25\n')).toMatch(/x.csv, line 1: which column is which\?/);
    expect(await clicks('45.15301,15.00112,car\n45.15211,15.00203,car\n', [image()])).toMatch(
      /which is the latitude\?/,
    );
  });

  test('a decimal comma among commas is refused, not misread', async () => {
    expect(await clicks('image,x,y,class\na.jpg,10,5,20,25,car\n')).toMatch(/line 2: this row has more than 4 columns/);
  });

  test('a comma that may set thousands apart raises a question, unless another number settles it', async () => {
    expect(await clicks('image,x,y\na.jpg,980,20\na.jpg,"1,005",30\n')).toMatch(/line 3: is "1,005" 1005 or 1.005\?/);
    expect(await clicks('image;x;y\na.jpg;1,005;20,5\n')).toEqual([['a.jpg', 1.005, 20.5, 'object']]);
  });

  test('sizes that are not used are named', async () => {
    const { notes } = await imported({ 'x.csv': 'image,class,cx,cy,w,h,angle\na.jpg,car,40,20,20,8,30\n' });
    expect(notes).toEqual([expect.stringContaining('clicks alone, without "w", "h", "angle"')]);
  });

  test('Lat,Lon over a UTM raster lands in place at every corner', async () => {
    // The corners of the raster, from `gdaltransform -s_srs EPSG:32633 -t_srs EPSG:4326`.
    const rows = [
      '45.153472683,15.000006361',
      '45.153472506,15.006354589',
      '45.151231086,15.006354340',
      '45.151231263,15.000006361',
    ];
    const found = await clicks(`Lat,Lon\n${rows.join('\n')}`, [image('a.jpg', { georeference: UTM }), image('b.jpg')]);
    expect(found.map(([, x, y]) => [x, y].map((value) => Math.round(value * 100) / 100))).toEqual([
      [1, 1],
      [999, 1],
      [999, 499],
      [1, 499],
    ]);
  });
});

test('a GeoJSON system that cannot be read is blamed on the file, unless it is the raster’s own', async () => {
  const files = { 'x.geojson': SAMPLES.GeoJSON['x.geojson'].replace(/urn:[^"]+/, 'site grid') };
  const faultsOn = async (georeference) => (await imported(files, [image('a.jpg', { georeference })])).faults;
  expect(await faultsOn(UTM)).toEqual([expect.stringContaining('x.geojson: "site grid" is not a coordinate system')]);
  expect(await faultsOn({ ...UTM, crs: { definition: 'site grid' } })).toEqual([]);
});

test.each([
  ['a.txt', `${CORNERS} ship 0\n\n1 2 3 NaN 5 6 7 8 ship 0`, 'a.txt, line 3: y2 is "NaN", which is not a number.'],
  ['a.txt', '1 2 3 1e999 5 6 7 8 ship 0', 'a.txt, line 1: y2 is "1e999"'],
  ['a.txt', `${CORNERS} ship 0\n1 2 3`, 'a.txt, line 2: expected 8 coordinates and a class'],
  ['a.txt', 'ships ahoy', 'a.txt, line 1: "ships ahoy" is no DOTA or YOLO line'],
  ['a.txt', `0 ${CORNERS}`, 'a.txt, line 1: nine numbers may be DOTA or YOLO'],
  ['a.txt', '0 0.5 0.5 -0.1 0.1', 'a.txt, line 1: a box measures -0.1 × 0.1, but a side cannot be negative.'],
  ['a.txt', new Uint8Array([0xff, 0xfe, 0x31, 0]), 'a.txt: this is not UTF-8 text'],
  ['x.csv', 'image,x,y,class\n"a\n.jpg",1,2,car\na.jpg,,2,car', 'x.csv, line 4: x is missing.'],
  ['x.xml', cvat('<box label="a" xtl="1" ytl="Infinity" xbr="3" ybr="4"/>'), 'x.xml, line 4: ytl is "Infinity"'],
  ['x.xml', cvat('<box').slice(0, -20), 'this XML is broken or cut short'],
  ['x.xml', cvat('', 'width="500" height="1000"'), 'the tool ignored its EXIF orientation'],
  ['x.xml', '<annotations>\n<track id="0"/></annotations>', 'x.xml, line 2: these are CVAT’s video tracks'],
  ['a.json', '{"shapes": [\n{"label": "a" "points"', 'a.json, line 2: this JSON is broken or cut short'],
  [
    'a.json',
    '{"shapes": [{"label": "a", "points": [[1, null]]}]}',
    'a.json: shapes[0].points[0][1]: Invalid input: expected number',
  ],
  ['x.geojson', '{"geometry": {"type": "Point", "coordinates": [15, 45]}}', 'no image has a georeference'],
  ['x.json', '', 'x.json: this file is empty.'],
  ['data.yaml', 'nc: 3\nnames: [a, b]', 'data.yaml: "nc" does not match the 2 classes in "names".'],
  ['pinbox.meta', '{"pinboxLabels": 2}', 'pinbox.meta: a newer Pinbox wrote this file.'],
])('a broken %s is refused whole, with the cause (%#)', async (name, content, message) => {
  const { faults, edit } = await imported({ [name]: content });
  expect(faults).toEqual([expect.stringContaining(message)]);
  expect(edit).toEqual([]);
});
