/** Coordinate systems from EPSG codes and GeoTIFF keys. This file loads a large table, so import it on demand. */
import { toProj4 } from 'geotiff-geokeys-to-proj4';
import type { Georeference } from './georeference';
import { lacksDatumShift } from './map-faults';

type GeoKeys = Parameters<typeof toProj4>[0] & { GTModelTypeGeoKey?: number };

const USER_DEFINED = 32767;
const GEOGRAPHIC_MODEL = 2;
/** Values of ProjCoordTransGeoKey. */
const [POLAR_STEREOGRAPHIC, SOUTH_ORIENTED] = [15, 27];

/** On an ellipsoid, proj4 and PROJ put these from hundreds of metres to kilometres apart. */
const DISPUTED_PROJECTIONS = /\+proj=(eqc|gnom|mill|vandg)\b/;

/**
 * The table's datum shifts are missing or rough, which puts old national grids up to some hundred metres off. These are
 * the common grids, as first and last EPSG code and the name of the right shift in proj4.
 */
const DATUMS: [first: number, last: number, datum: string][] = [
  [2039, 2039, 'EPSG_4141'],
  [2056, 2056, 'ch1903'],
  [2100, 2100, 'ggrs87'],
  [3405, 3406, 'EPSG_4756'],
  [4121, 4121, 'ggrs87'],
  [4141, 4141, 'EPSG_4141'],
  [4319, 4319, 'EPSG_4319'],
  [4756, 4756, 'EPSG_4756'],
  [5514, 5514, 'EPSG_4156'],
  [5896, 5899, 'EPSG_4756'],
  [6990, 6991, 'EPSG_4141'],
  [9205, 9218, 'EPSG_4756'],
  [21781, 21781, 'ch1903'],
  [23028, 23038, 'EPSG_4230'],
  [27700, 27700, 'osgb36'],
  [28992, 28992, 'EPSG_4289'],
  [29902, 29903, 'EPSG_4299'],
  [31254, 31259, 'EPSG_4312'],
  [31370, 31370, 'EPSG_4313'],
  [31466, 31469, 'potsdam'],
  [31901, 31901, 'EPSG_4319'],
];

const INDIAN_YARD = 0.9143985307444408;
const CLARKES_YARD = 0.9143917962;

/** Grids to which the table gives the wrong unit, with the right one in metres. */
const UNITS: [first: number, last: number, metres: number][] = [
  [5472, 5472, CLARKES_YARD],
  [24370, 24374, INDIAN_YARD],
  [24382, 24382, INDIAN_YARD],
];

const lookUp = <T>(table: [first: number, last: number, value: T][], epsg: number | undefined): T | undefined =>
  table.find(([first, last]) => epsg && epsg >= first && epsg <= last)?.[2];

/** Mends what the table gets wrong, as found by comparing its systems with PROJ's. */
function mended(definition: string, datum: string | undefined, unit: number | undefined): string {
  // A grid that counts west and south, as in South Africa, is the usual one with a negative scale.
  const oriented = definition.includes('+axis=ws') ? definition.replace('+k_0=', '+k_0=-') : definition;
  const scaled = unit ? oriented.replace(/\+to_meter=\S+/, `+to_meter=${unit}`) : oriented;
  const plain = scaled.replace(/ \+axis=\S+/, '');
  const unshifted = plain.replace(/ \+towgs84=\S+/, '');
  if (datum) return `${unshifted} +datum=${datum}`;
  return lacksDatumShift(unshifted) ? plain : unshifted;
}

/** The library gives Mercator's parallel as lat_1, and loses the axes and the pole of projections that are spelled out. */
function withRightParameters(definition: string, keys: GeoKeys): string {
  if (definition.includes('+proj=merc') && definition.includes('+lat_1='))
    return definition.replace(/ \+lat_ts\S*/, '').replace('+lat_1=', '+lat_ts=');
  if (keys.ProjCoordTransGeoKey === SOUTH_ORIENTED) return `${definition} +axis=wsu`;
  if (keys.ProjCoordTransGeoKey !== POLAR_STEREOGRAPHIC) return definition;
  const { ProjNatOriginLatGeoKey: parallel = 90, ProjStraightVertPoleLongGeoKey: meridian = 0 } = keys;
  const rest = definition.replace(/ \+(lat_0|lat_ts|lon_0)\S*/g, '');
  return `${rest} +lat_0=${parallel < 0 ? -90 : 90} +lat_ts=${parallel} +lon_0=${meridian}`;
}

/** Undefined when the keys name no system that is known and on Earth. */
export function systemOfKeys(keys: GeoKeys): Georeference['crs'] {
  const code = keys.ProjectedCSTypeGeoKey ?? keys.GeographicTypeGeoKey;
  const epsg = code === USER_DEFINED ? undefined : code;
  const datum = lookUp(DATUMS, epsg);
  // A code says it all, and the library would apply a unit that the keys repeat for a second time.
  const used = epsg ? { ProjectedCSTypeGeoKey: epsg } : keys;
  const { proj4, conversionParameters, isGCS } = toProj4(used);
  const radius = Number(/\+a=(\S+)/.exec(proj4)?.[1]);
  const onEarth = radius > 6.3e6 && radius < 6.4e6;
  // A projection that GeoTIFF has no keys for leaves only those of its datum, and a user-defined model.
  const lacksProjection =
    (keys.GTModelTypeGeoKey ?? GEOGRAPHIC_MODEL) !== GEOGRAPHIC_MODEL && proj4.includes('longlat');
  // The table does not tell the two kinds of oblique Mercator apart, and they lie thousands of kilometres apart.
  const isAmbiguous = (proj4.includes('omerc') && !datum) || (DISPUTED_PROJECTIONS.test(proj4) && !epsg);
  const { x: unit } = conversionParameters;
  if (!onEarth || lacksProjection || isAmbiguous || (isGCS && unit !== 1)) return undefined;

  const units = unit === 1 || proj4.includes('+to_meter') ? '' : ` +to_meter=${unit}`;
  return {
    definition: mended(withRightParameters(proj4, used), datum, lookUp(UNITS, epsg)) + units,
    ...(epsg && { epsg }),
  };
}

export const definitionOf = (epsg: number): string | undefined =>
  systemOfKeys({ ProjectedCSTypeGeoKey: epsg })?.definition;
