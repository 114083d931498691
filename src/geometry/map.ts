/** Between an image's pixels and the Earth. This file loads proj4, so the studio imports it on demand. */
import proj4 from 'proj4';
import { invert, transformPoint } from './affine';
import { type Box, fromBoxFrame } from './box';
import type { Georeference } from './georeference';
import { refusalOf } from './map-faults';
import type { Point } from './point';
import type { Size } from './rect';

/** Longitude as x and latitude as y, in degrees. */
export const WGS84 = '+proj=longlat +datum=WGS84 +no_defs';

const EQUATOR_RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
const DEGREE = Math.PI / 180;

/** Converts between an image's pixels and one coordinate system. A point that has no place there becomes NaN. */
export interface Projection {
  fromPixel(pixel: Point): Point;
  toPixel(position: Point): Point;
}

/** To the raster's own map units, with no reprojection. */
export function ownProjection({ toMap }: Georeference): Projection {
  const fromMap = invert(toMap);
  return { fromPixel: (pixel) => transformPoint(toMap, pixel), toPixel: (point) => transformPoint(fromMap, point) };
}

function orNowhere(convert: (position: number[]) => number[], { x, y }: Point): Point {
  try {
    const converted = convert([x, y]);
    return { x: converted[0], y: converted[1] };
  } catch {
    return { x: NaN, y: NaN };
  }
}

/** To the system `target` (a PROJ string or WKT). Undefined when the image has no system that can be used. */
export function projectionTo(georeference: Georeference | undefined, target: string): Projection | undefined {
  if (!georeference?.crs || refusalOf(georeference.crs.epsg)) return undefined;
  const own = ownProjection(georeference);
  try {
    const converter = proj4(georeference.crs.definition, target);
    return {
      fromPixel: (pixel) => orNowhere((position) => converter.forward(position), own.fromPixel(pixel)),
      toPixel: (point) => own.toPixel(orNowhere((position) => converter.inverse(position), point)),
    };
  } catch {
    return undefined;
  }
}

/** Metres east and north from one position on WGS 84 to another nearby, by the ellipsoid's radii of curvature. */
function offsetInMetres(from: Point, to: Point): Point {
  const latitude = ((from.y + to.y) / 2) * DEGREE;
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude) ** 2;
  const eastwards = (EQUATOR_RADIUS / Math.sqrt(flattening)) * Math.cos(latitude);
  const northwards = (EQUATOR_RADIUS * (1 - ECCENTRICITY_SQUARED)) / flattening ** 1.5;
  const longitude = to.x - from.x - 360 * Math.round((to.x - from.x) / 360);
  return { x: longitude * DEGREE * eastwards, y: (to.y - from.y) * DEGREE * northwards };
}

/** On the ground, between two nearby pixels. `earth` is the image's projection to WGS 84. */
export function metresBetween(earth: Projection, a: Point, b: Point): number {
  const { x, y } = offsetInMetres(earth.fromPixel(a), earth.fromPixel(b));
  return Math.hypot(x, y);
}

export interface BoxOnEarth {
  /** The longer side, in metres. */
  length: number;
  width: number;
  /** Of the longer side, in degrees clockwise from true north, within [0, 360). */
  heading: number;
}

/** `earth` is the image's projection to WGS 84. Which side is longer is settled on the ground, not in pixels. */
export function measureBox(earth: Projection, box: Box): BoxOnEarth {
  const side = (x: number, y: number) => {
    const [from, to] = [-0.5, 0.5].map((t) => earth.fromPixel(fromBoxFrame(box, { x: t * x, y: t * y })));
    const offset = offsetInMetres(from, to);
    return { metres: Math.hypot(offset.x, offset.y), heading: (Math.atan2(offset.x, offset.y) / DEGREE + 360) % 360 };
  };
  const [long, short] = [side(box.w, 0), side(0, -box.h)].sort((a, b) => b.metres - a.metres);
  return { length: long.metres, width: short.metres, heading: long.heading };
}

/** The side of a square with the ground area of the image's central pixel, where that is known. */
export function metresPerPixel(image: Size & { georeference?: Georeference }): number | undefined {
  const earth = projectionTo(image.georeference, WGS84);
  if (!earth) return undefined;
  const { length, width } = measureBox(earth, { cx: image.width / 2, cy: image.height / 2, w: 1, h: 1, angle: 0 });
  return Math.sqrt(length * width) || undefined;
}
