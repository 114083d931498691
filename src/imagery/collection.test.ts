import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { transformPoint } from '../geometry/affine';
import { projectionTo, WGS84 } from '../geometry/map';
import { findImages } from './collection';
import { painted, sourceOf } from './testing/files';
import { plainTiff, TAG } from './testing/write-tiff';

const noise = () => painted(64, 64, (x, y) => [(x * x * y) % 256, (x * 77) % 256, (y * y) % 256]);
const png = await noise().png().toBuffer();

test('bad files among 100 good ones are listed, each with its cause', async () => {
  const whole = {
    jpg: await noise().jpeg().toBuffer(),
    png,
    webp: await noise().webp().toBuffer(),
    tif: await noise().tiff({ compression: 'lzw' }).toBuffer(),
  };
  const bad = Object.entries(whole).flatMap(([kind, bytes]) => [
    [`half.${kind}`, bytes.subarray(0, bytes.length >> 1), 'cut short'],
    [`stub.${kind}`, bytes.subarray(0, 14), 'cut short'],
    [`empty.${kind}`, '', 'empty'],
    [`page.${kind}`, '<html>Not found</html>', 'not an image'],
  ]);
  const good = range(100).map((i) => sourceOf(`good-${i}.JPG`, Object.values(whole)[i % 4]));
  const { found, failures } = await findImages([...bad.map(([name, bytes]) => sourceOf(name, bytes)), ...good]);
  expect(found.map(({ image }) => image.name)).toEqual(good.map(({ name }) => name).sort());
  expect(Object.fromEntries(failures.map(({ place, reason }) => [place.file, reason]))).toEqual(
    Object.fromEntries(bad.map(([name, , cause]) => [name, expect.stringContaining(cause)])),
  );
});

test('a JPEG with a video appended, as phones write it, is whole', async () => {
  const file = Buffer.concat([await noise().jpeg().toBuffer(), Buffer.alloc(3e6, 1)]);
  expect((await findImages([sourceOf('a.jpg', file)])).found).toHaveLength(1);
});

test('an image past a limit is refused from its header', async () => {
  const huge = Buffer.from(png);
  huge.writeUInt32BE(20_000, 16);
  huge.writeUInt32BE(20_000, 20);
  const claiming = (side, tags) =>
    plainTiff(1, 1, new Uint8Array(1), { [TAG.width]: [side], [TAG.height]: [side], ...tags });
  const { failures } = await findImages([
    sourceOf('a.png', huge),
    sourceOf('b.tif', claiming(2e6)),
    sourceOf('c.tif', claiming(30_000, { [TAG.compression]: [8] })),
    sourceOf('d.tif', claiming(30_000)),
  ]);
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^a.png: 20000 × 20000 .* 160 million pixels/),
    expect.stringMatching(/^b.tif: .* 1000000 pixels a side/),
    expect.stringMatching(/^c.tif: one strip or tile .* 256 MB/),
    expect.stringMatching(/^d.tif: .*cut short/),
  ]);
});

const UTM_33N_ESRI =
  'PROJCS["WGS_1984_UTM_Zone_33N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],' +
  'PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],' +
  'PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",15.0],' +
  'PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';

test('a world file places the centre of the first pixel, and its .prj names the system', async () => {
  const { found } = await findImages([
    sourceOf('a.png', png),
    sourceOf('A.PGW', '2\r\n0,5\r\n0.25\r\n-2\r\n500000\r\n0\r\n\r\n'),
    sourceOf('a.prj', UTM_33N_ESRI),
  ]);
  const { georeference } = found[0].image;
  expect(transformPoint(georeference.toMap, { x: 10.5, y: 4.5 })).toEqual({ x: 500_021, y: -3 });
  const onEarth = projectionTo(georeference, WGS84).fromPixel({ x: 0.5, y: 0.5 });
  expect(onEarth).toEqual({ x: expect.closeTo(15, 8), y: expect.closeTo(0, 8) });
});

test('a .prj names the system of a TIFF that is placed but names none', async () => {
  const tags = { [TAG.pixelScale]: { doubles: [1, 1, 0] }, [TAG.tiePoint]: { doubles: [0, 0, 0, 5e5, 0, 0] } };
  const { found } = await findImages([
    sourceOf('a.tif', plainTiff(1, 1, new Uint8Array(1), tags)),
    sourceOf('a.prj', UTM_33N_ESRI),
  ]);
  expect(found[0].image.georeference).toEqual({ toMap: [1, 0, 0, -1, 5e5, 0], crs: { definition: UTM_33N_ESRI } });
});

test('a broken world file is named', async () => {
  const { failures } = await findImages([sourceOf('a.png', png), sourceOf('a.wld', '1 0 0 -1 5')]);
  expect(failures[0].message).toMatch(/^a.wld: .*six numbers/);
});
