/** Expected positions are from PROJ, through GDAL. */
import { describe, expect, test } from 'vitest';
import { measureBox, metresPerPixel, projectionTo, WGS84 } from './map';
import { lacksDatumShift, refusalOf } from './map-faults';
import { definitionOf, systemOfKeys } from './map-systems';

const placed = (epsg, x, y, pixel) => ({
  toMap: [pixel, 0, 0, -pixel, x, y],
  crs: { definition: definitionOf(epsg), epsg },
});
const near = (x, y, digits) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });

test.each([
  [0, 0, 13.208364716, 59.975171886],
  [7001, 0, 13.271046994, 59.976007856],
  [7001, 4803, 13.272170044, 59.954453858],
  [0, 4803, 13.209528429, 59.95361861],
])('the corner (%d, %d) of a UTM raster lands in place, both ways', (x, y, longitude, latitude) => {
  const earth = projectionTo(placed(32633, 400_000, 6_650_000, 0.5), WGS84);
  expect(earth.fromPixel({ x, y })).toEqual(near(longitude, latitude, 8));
  expect(earth.toPixel({ x: longitude, y: latitude })).toEqual(near(x, y, 2));
});

test.each([
  [2056, 2600000, 1200000, 7.4386324, 46.9510828],
  [27700, 530000, 180000, -0.1283539, 51.5039908],
  [28992, 155000, 463000, 5.3872035, 52.1551723],
  [31370, 150000, 170000, 4.3687521, 50.8404113],
  [31467, 3500000, 5500000, 8.9989636, 49.6367106],
  [3994, 6394778.88, -3548309.03, 176.006, -39],
  [5641, 5321073.65, 10213098.96, -40.114, 1.928],
  [2048, 50000, 3750000, 18.4595746, -33.8756516],
])('the national grid EPSG:%d lands in place', (epsg, x, y, longitude, latitude) => {
  expect(projectionTo(placed(epsg, x, y, 1), WGS84).fromPixel({ x: 0, y: 0 })).toEqual(near(longitude, latitude, 5));
  expect(lacksDatumShift(definitionOf(epsg))).toBe(false);
});

// EPSG publishes more than one shift for these, each good to a metre.
test.each([
  [2039, 193346.09, 585940.48, 34.93, 31.365],
  [3405, 507298.63, 1754114.02, 105.07, 15.865],
  [4121, 24.8062482, 38.999423, 24.808, 39.002],
  [6991, 207854.84, 628381.67, 35.082, 31.748],
  [9213, 431674.21, 2437689.01, 105.84, 22.035],
  [31901, 497062.6, 3243624.77, 47.97, 29.31],
])('EPSG:%d, with a modern ellipsoid and a datum of its own, lands in place', (epsg, x, y, longitude, latitude) => {
  expect(projectionTo(placed(epsg, x, y, 1), WGS84).fromPixel({ x: 0, y: 0 })).toEqual(near(longitude, latitude, 4));
});

test('a grid in Indian yards lands within the error of its old datum', () => {
  const earth = projectionTo(placed(24372, 2756413.27, 821150.94, 1), WGS84);
  expect(earth.fromPixel({ x: 0, y: 0 })).toEqual(near(71.8, 24.505, 2));
});

test.each([
  [6956, /EPSG:6956 is withdrawn/],
  [6958, /withdrawn/],
  [31900, /withdrawn/],
  [5513, /EPSG:5513 .* cannot convert/],
])('EPSG:%d, which would be misplaced, is refused with the cause', (epsg, cause) => {
  expect(projectionTo(placed(epsg, 500_000, 2_000_000, 1), WGS84)).toBeUndefined();
  expect(refusalOf(epsg)).toMatch(cause);
});

test('a withdrawn code that agrees with its replacement lands within the error of its old datum', () => {
  const earth = projectionTo(placed(29182, 566453.55, 8887933.85, 1), WGS84);
  expect(earth.fromPixel({ x: 0, y: 0 })).toEqual(near(-50.394, -10.06, 2));
});

describe('a projection that the keys spell out', () => {
  const spelledOut = (ProjCoordTransGeoKey, parameters) =>
    systemOfKeys({
      GTModelTypeGeoKey: 1,
      GeographicTypeGeoKey: 4326,
      ProjectedCSTypeGeoKey: 32767,
      ProjCoordTransGeoKey,
      ...parameters,
    });

  test.each([
    [
      'Mercator',
      7,
      { ProjStdParallel1GeoKey: 41, ProjNatOriginLongGeoKey: 10, ProjNatOriginLatGeoKey: 0 },
      [168270.37, 4225897.13],
      [12, 45],
    ],
    [
      'north polar',
      15,
      { ProjNatOriginLatGeoKey: 72, ProjStraightVertPoleLongGeoKey: -40 },
      [285381.21, -1618477.26],
      [-30, 75],
    ],
    [
      'south polar',
      15,
      { ProjNatOriginLatGeoKey: -72, ProjStraightVertPoleLongGeoKey: 10 },
      [-1056386.01, 1258951.82],
      [-30, -75],
    ],
    [
      'south-oriented',
      27,
      { ProjNatOriginLongGeoKey: 19, ProjScaleAtNatOriginGeoKey: 1 },
      [50000, 3750000],
      [18.4595746, -33.8756516],
    ],
  ])('lands in place: %s', (_, method, parameters, corner, expected) => {
    const earth = projectionTo({ toMap: [1, 0, 0, -1, ...corner], crs: spelledOut(method, parameters) }, WGS84);
    expect(earth.fromPixel({ x: 0, y: 0 })).toEqual(near(...expected, 5));
  });

  test('is unknown when it is equirectangular, or has only its datum in the keys', () => {
    expect(spelledOut(17, { ProjStdParallel1GeoKey: 30 })).toBeUndefined();
    expect(systemOfKeys({ GTModelTypeGeoKey: 32767, GeographicTypeGeoKey: 4326 })).toBeUndefined();
  });
});

test('an old datum with no known shift is told from a modern one', () => {
  expect([26717, 32633, 3857].map((epsg) => lacksDatumShift(definitionOf(epsg)))).toEqual([true, false, false]);
});

describe('a 10 m boat that heads 30° from true north', () => {
  test.each([
    [
      'Web Mercator at 60°N',
      { ProjectedCSTypeGeoKey: 3857 },
      [1113194.9079, 8399737.8898],
      [1113204.8828, 8399755.1959],
      0.5,
    ],
    [
      'feet',
      { ProjectedCSTypeGeoKey: 2263, ProjLinearUnitsGeoKey: 9003 },
      [1536268.1451, 309908.9125],
      [1536283.8963, 309937.6924],
      1,
    ],
    ['degrees', { GeographicTypeGeoKey: 4326 }, [10.0, 60.0], [10.000089606, 60.000077732], 1e-6],
    [
      'UTM, far from the central meridian',
      { ProjectedCSTypeGeoKey: 32633 },
      [332705.1789, 6655205.4836],
      [332710.5661, 6655213.9078],
      0.2,
    ],
  ])('measures so in %s', (_, keys, stern, bow, pixel) => {
    const earth = projectionTo({ toMap: [pixel, 0, 0, -pixel, ...stern], crs: systemOfKeys(keys) }, WGS84);
    const [x, y] = [(bow[0] - stern[0]) / pixel, (stern[1] - bow[1]) / pixel];
    const size = measureBox(earth, { cx: x / 2, cy: y / 2, w: Math.hypot(x, y), h: 5, angle: Math.atan2(y, x) });
    expect(size.length).toBeCloseTo(10, 2);
    expect(size.heading).toBeCloseTo(30, 1);
  });
});

test('a Web Mercator pixel at 60°N is half its nominal size', () => {
  expect(metresPerPixel({ width: 2, height: 2, georeference: placed(3857, 0, 8_399_738, 1) })).toBeCloseTo(0.5, 2);
});

test('a raster of another planet, or with no system, has no place on Earth', () => {
  const europa = {
    GeographicTypeGeoKey: 32767,
    GeogSemiMajorAxisGeoKey: 1_560_800,
    GeogSemiMinorAxisGeoKey: 1_560_800,
  };
  expect([systemOfKeys(europa), systemOfKeys({})]).toEqual([undefined, undefined]);
  expect(projectionTo({ toMap: [1, 0, 0, 1, 0, 0], crs: { definition: 'nonsense' } }, WGS84)).toBeUndefined();
});
