/** GeoJSON: RFC 7946, and the 2008 dialect with a `crs` member, which QGIS writes. */
import { group } from 'd3-array';
import * as z from 'zod';
import { cornersOf } from '../../geometry/box';
import { ownProjection, type Projection, projectionTo, WGS84 } from '../../geometry/map';
import { signedArea } from '../../geometry/polygon';
import { InputError } from '../../host/input-error';
import type { Item, Page } from '../export/page';
import type { Book, Reader, Writer } from '../format';
import { DEGREES, type Frame, type Mark, outlineOf, type Shape, UNNAMED_CLASS } from '../labels';
import { anyList, checked, checkedEach, hasKey, jsonText } from '../syntax/json';
import { coordinatesOf } from '../syntax/text';
import { MAP_DECIMALS, measuresOf, originFromFields } from './measures';

/** None is standard. The first that some feature has, in any letter case, is used. */
const CLASS_PROPERTIES = ['class', 'class_name', 'classname', 'label', 'category', 'species', 'type'];

/** Without any `crs`, a GIS would take the raster's units for degrees. */
const UNKNOWN_SYSTEM = 'LOCAL_CS["Unknown",UNIT["Unknown",1]]';

const position = z.tuple([z.number(), z.number()], z.unknown()).transform(([x, y]) => ({ x, y }));
const point = position.transform((at): Shape => ({ kind: 'point', point: at }));
/** Holes do not change the rectangle round it. */
const polygon = z
  .array(z.array(position))
  .transform(([ring = []]): Shape =>
    ring.length ? { kind: 'polygon', points: ring } : { kind: 'unusable', name: 'empty' },
  );

const geometry = z.discriminatedUnion('type', [
  z.object({ type: z.literal('Point'), coordinates: point.transform((shape) => [shape]) }),
  z.object({ type: z.literal('MultiPoint'), coordinates: z.array(point) }),
  z.object({ type: z.literal('Polygon'), coordinates: polygon.transform((shape) => [shape]) }),
  z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(polygon) }),
  z.object({ type: z.enum(['LineString', 'MultiLineString', 'GeometryCollection']) }),
]);

const featureSchema = z.object({
  geometry: geometry.nullish(),
  properties: z.record(z.string(), z.unknown()).nullish(),
});

const fileSchema = z.object({
  features: anyList.optional(),
  crs: z.object({ properties: z.object({ name: z.string() }) }).nullish(),
});

function framesOf(crs: string | undefined, marks: Mark[]): Frame[] {
  if (crs === undefined) {
    const degrees = marks.every(({ shape }) =>
      outlineOf(shape).every(({ x, y }) => Math.abs(x) <= 180 && Math.abs(y) <= 90),
    );
    return degrees ? [DEGREES, 'own map'] : ['own map', 'pixels'];
  }
  if (crs === UNKNOWN_SYSTEM) return ['own map'];
  if (/CRS:?84$/i.test(crs)) return [DEGREES];
  const epsg = /^(?:urn:ogc:def:crs:|http:.{0,40}\/)?EPSG[:/](?:[\d.]{0,12}[:/])?(\d+)$/i.exec(crs)?.[1];
  return [epsg ? { epsg: Number(epsg) } : { definition: crs }];
}

function geometryOf({ box, click }: Item, projection: Projection) {
  const [first, ...rest] = (box ? cornersOf(box) : click ? [click] : []).map((pixel) => projection.fromPixel(pixel));
  if (!box) return { type: 'Point', coordinates: coordinatesOf([first], MAP_DECIMALS) };
  // With y pointing north, a positive area is counter-clockwise, as RFC 7946 asks.
  const ring = [first, ...(signedArea([first, ...rest]) > 0 ? rest : rest.reverse()), first];
  return { type: 'Polygon', coordinates: [ring.map((corner) => coordinatesOf([corner], MAP_DECIMALS))] };
}

function featuresOf({ name, georeference, items }: Page, { classNames, ownCrs }: Book) {
  const earth = projectionTo(georeference, WGS84);
  const projection = ownCrs ? georeference && ownProjection(georeference) : earth;
  if (!projection) return [];
  return items.map((item) => ({
    type: 'Feature',
    properties: { class: classNames[item.classIndex], image: name, ...measuresOf(item, earth) },
    geometry: geometryOf(item, projection),
  }));
}

function ownCrsOf(pages: Page[]) {
  const nameOf = ({ georeference }: Page) =>
    georeference?.crs?.epsg
      ? `urn:ogc:def:crs:EPSG::${georeference.crs.epsg}`
      : (georeference?.crs?.definition ?? UNKNOWN_SYSTEM);
  const other = pages.find((page) => nameOf(page) !== nameOf(pages[0]));
  if (other)
    throw new InputError(
      `${pages[0].name} and ${other.name} are in different coordinate systems, and a file has only one. Export in WGS 84.`,
    );
  return { type: 'name', properties: { name: nameOf(pages[0]) } };
}

export const geoJson: Reader & Writer = {
  title: 'GeoJSON',
  about: 'A map layer for QGIS or ArcGIS, with sizes in metres',
  holdsClicks: true,
  marksSuggestions: true,
  needsMap: true,

  recognises: ({ json }) => hasKey(json, 'features') || hasKey(json, 'geometry'),

  read({ json }, { isImageName }) {
    const file = checked(fileSchema, json);
    const features = checkedEach(featureSchema, file.features ?? [json], ['features']);
    const keys = new Set<string>();
    for (const { properties } of features) for (const key in properties) keys.add(key);
    const [classKey] = CLASS_PROPERTIES.flatMap((wanted) => [...keys].filter((key) => key.toLowerCase() === wanted));
    const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');

    const byImage = group(features, ({ properties }) => textOf(properties?.image));
    const sheets = [...byImage].map(([image, members]) => ({
      // Labels made on another raster of the same place go wherever they fall.
      imageNames: isImageName(image) ? [image] : [],
      marks: members.flatMap(({ geometry, properties }) => {
        const shapes: Shape[] =
          geometry && 'coordinates' in geometry
            ? geometry.coordinates
            : [{ kind: 'unusable', name: geometry?.type ?? 'no geometry' }];
        const className = textOf(properties?.[classKey]) || UNNAMED_CLASS;
        return shapes.map((shape) => ({
          className,
          shape,
          difficult: Number(textOf(properties?.difficult)) > 0 || properties?.difficult === true,
          origin: originFromFields(properties ?? {}),
        }));
      }),
    }));
    const frames = framesOf(
      file.crs?.properties.name,
      sheets.flatMap(({ marks }) => marks),
    );
    const unnamed = {
      imageNames: [],
      marks: sheets.flatMap(({ imageNames, marks }) => (imageNames.length ? [] : marks)),
    };
    return {
      sheets: [...sheets.filter(({ imageNames }) => imageNames.length), unnamed]
        .filter(({ marks }) => marks.length)
        .map((sheet) => ({ ...sheet, frames })),
      assumed:
        classKey === 'class' || !features.length
          ? undefined
          : classKey
            ? `Took classes from the property "${classKey}"`
            : `Gave all the class "${UNNAMED_CLASS}", since no property is called "class" or "label"`,
    };
  },

  write(book) {
    const crs = book.ownCrs && book.pages.length ? ownCrsOf(book.pages) : undefined;
    const features = book.pages.flatMap((page) => featuresOf(page, book));
    return [{ name: 'labels.geojson', text: jsonText({ type: 'FeatureCollection', crs, features }) }];
  },
};
