/** Brings marks from a file's coordinates to the pixels of the images that they fall on. */
import RBush, { type BBox } from 'rbush';
import { boxContains, boxFromRect, centreOf } from '../../geometry/box';
import { ownProjection, type Projection, projectionTo, WGS84 } from '../../geometry/map';
import { refusalOf } from '../../geometry/map-faults';
import { sharedArea } from '../../geometry/overlap';
import { signedArea, smallestBox } from '../../geometry/polygon';
import { extentOf, rectAround, wholeRect } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import type { ImageRecord } from '../../project/records';
import { DEGREES, type Frame, type Mark, outlineOf, type Shape } from '../labels';
import { quoted } from '../syntax/text';
import type { Entry } from './findings';

/** An image, with the way from a frame to its pixels. */
export interface Target {
  image: ImageRecord;
  projection: Projection;
}

export function describeFrame(frame: Frame): string {
  if (typeof frame === 'string')
    return { pixels: 'pixels', fractions: 'fractions of the image', 'own map': 'the raster’s own map units' }[frame];
  if ('definition' in frame) return quoted(frame.definition);
  return frame.epsg === DEGREES.epsg ? 'longitude and latitude' : `EPSG:${frame.epsg}`;
}

export const isOnMap = (frame: Frame): boolean => frame !== 'pixels' && frame !== 'fractions';

const stretched = (across: number, down: number): Projection => ({
  toPixel: ({ x, y }) => ({ x: x * across, y: y * down }),
  fromPixel: ({ x, y }) => ({ x: x / across, y: y / down }),
});

const unknownSystem = (frame: Frame) =>
  new InputError(`${describeFrame(frame)} is not a coordinate system that Pinbox knows. Save the file in WGS 84.`);

async function projectionOf(
  frame: Frame,
  { georeference, width, height }: ImageRecord,
): Promise<Projection | undefined> {
  if (frame === 'pixels') return stretched(1, 1);
  if (frame === 'fractions') return stretched(width, height);
  if (!georeference) return undefined;
  if (frame === 'own map') return ownProjection(georeference);
  if ('definition' in frame) {
    if (frame.definition === georeference.crs?.definition) return ownProjection(georeference);
    const projection = projectionTo(georeference, frame.definition);
    if (!projection && projectionTo(georeference, WGS84)) throw unknownSystem(frame);
    return projection;
  }
  if (frame.epsg === georeference.crs?.epsg) return ownProjection(georeference);
  const refusal = refusalOf(frame.epsg);
  if (refusal) throw new InputError(`${refusal}. Save the file in WGS 84.`);
  const definition =
    frame.epsg === DEGREES.epsg ? WGS84 : (await import('../../geometry/map-systems')).definitionOf(frame.epsg);
  if (!definition) throw unknownSystem(frame);
  return projectionTo(georeference, definition);
}

/** Those of the images that the frame can reach. */
export async function targetsIn(frame: Frame, images: readonly ImageRecord[]): Promise<Target[]> {
  const targets: Target[] = [];
  for (const image of images) {
    const projection = await projectionOf(frame, image);
    if (projection) targets.push({ image, projection });
  }
  return targets;
}

/** Gives the images that a mark may fall on, without trying each of thousands. */
export function targetFinder(targets: Target[]): (mark: Mark) => Target[] {
  if (targets.length < 2) return () => targets;
  // Edges bend under reprojection, so the footprint is taken a little wide.
  const steps = [-0.05, 0.5, 1.05];
  const footprints = targets.map((target) => {
    const { image, projection } = target;
    const grid = steps.flatMap((u) =>
      steps.map((v) => projection.fromPixel({ x: u * image.width, y: v * image.height })),
    );
    return { ...extentOf(rectAround(grid)), target };
  });
  const tree = new RBush<BBox & { target: Target }>().load(
    footprints.filter(({ minX, minY }) => Number.isFinite(minX + minY)),
  );
  return ({ shape }) => tree.search(extentOf(rectAround(outlineOf(shape)))).map(({ target }) => target);
}

/** A box in a file is in pixels already. In any other frame, angles are skewed, so only outlines can be carried over. */
function geometryOf(shape: Shape, frame: Frame, projection: Projection): Omit<Entry, 'className'> {
  if (shape.kind === 'point') return { click: projection.toPixel(shape.point) };
  if (shape.kind === 'box') return { box: shape.box };
  const points = outlineOf(shape).map((point) => projection.toPixel(point));
  if (shape.kind === 'upright' && !isOnMap(frame)) return { box: boxFromRect(rectAround(points)), upright: 'unstated' };
  const box = smallestBox(points);
  return { box, filled: Math.abs(signedArea(points)) / (box.w * box.h) };
}

/** A side shorter than this, in pixels, is rounding noise on a line or a point. */
const LEAST_SIDE = 0.01;

/** The centre of an object that the edge cuts may lie this share of the image beyond it. */
const CLICK_OVERHANG = 0.05;

export function entryOn({ image, projection }: Target, frame: Frame, mark: Mark): Entry | 'no area' | 'outside' {
  const { className, difficult, origin } = mark;
  const entry = { className, difficult, origin, ...geometryOf(mark.shape, frame, projection) };
  const { box, click } = entry;
  if (box && Math.min(box.w, box.h) < LEAST_SIDE) return 'no area';
  const whole = boxFromRect(wholeRect(image));
  // On a map, a point past the edge is on the neighbouring image.
  const reach = isOnMap(frame) ? 1 : 1 + 2 * CLICK_OVERHANG;
  const inside = box
    ? boxContains(whole, centreOf(box)) || sharedArea(whole, box) > 0
    : click && boxContains({ ...whole, w: whole.w * reach, h: whole.h * reach }, click);
  return inside ? entry : 'outside';
}
