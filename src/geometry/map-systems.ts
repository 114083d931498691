/** Coordinate systems from EPSG codes and GeoTIFF keys. This file loads a large table, so import it on demand. */
import { toProj4 } from 'geotiff-geokeys-to-proj4';
import type { Georeference } from './georeference';

type GeoKeys = Parameters<typeof toProj4>[0] & { GTModelTypeGeoKey?: number };

const USER_DEFINED = 32767;
const PROJECTED_MODEL = 1;

/**
 * The table has no datum shifts, without which old national grids land up to some hundred metres off. These are the
 * common ones, as first and last EPSG code and the name of the shift in proj4.
 */
const DATUMS: [first: number, last: number, datum: string][] = [
  [2056, 2056, 'ch1903'],
  [2100, 2100, 'ggrs87'],
  [5514, 5514, 'EPSG_4156'],
  [21781, 21781, 'ch1903'],
  [23028, 23038, 'EPSG_4230'],
  [27700, 27700, 'osgb36'],
  [28992, 28992, 'EPSG_4289'],
  [29902, 29903, 'EPSG_4299'],
  [31254, 31259, 'EPSG_4312'],
  [31370, 31370, 'EPSG_4313'],
  [31466, 31469, 'potsdam'],
];

/** Undefined when the keys name no system that is known and on Earth. */
export function systemOfKeys(keys: GeoKeys): Georeference['crs'] {
  const code = keys.ProjectedCSTypeGeoKey ?? keys.GeographicTypeGeoKey;
  const epsg = code === USER_DEFINED ? undefined : code;
  // A code says it all, and the library would apply a unit that the keys repeat for a second time.
  const { proj4, conversionParameters, isGCS, errors } = toProj4(epsg ? { ProjectedCSTypeGeoKey: epsg } : keys);
  const radius = Number(/\+a=(\S+)/.exec(proj4)?.[1]);
  const onEarth = radius > 6.3e6 && radius < 6.4e6;
  const { x: unit } = conversionParameters;
  const lacksProjection = keys.GTModelTypeGeoKey === PROJECTED_MODEL && proj4.includes('longlat');
  if (!onEarth || lacksProjection || errors.CRSNotSupported || (isGCS && unit !== 1)) return undefined;

  const datum = epsg && DATUMS.find(([first, last]) => epsg >= first && epsg <= last)?.[2];
  const definition = [
    proj4.replace(/ \+axis=\S+/, ''),
    unit !== 1 && !proj4.includes('+to_meter') && `+to_meter=${unit}`,
    datum && `+datum=${datum}`,
  ];
  return { definition: definition.filter(Boolean).join(' '), ...(epsg && { epsg }) };
}

export const definitionOf = (epsg: number): string | undefined =>
  systemOfKeys({ ProjectedCSTypeGeoKey: epsg })?.definition;
