import { clamp, type Point } from '../../geometry/point';
import type { Rect, Size } from '../../geometry/rect';

/** An image point p is shown at p · zoom + (x, y), in the canvas's CSS pixels. */
export interface Camera extends Point {
  zoom: number;
}

const MAX_ZOOM = 64;
/** Screen pixels left on each side of a fitted rectangle, so that the tools do not hide it. */
const MARGIN = { x: 52, y: 12 };

export const toImage = ({ x, y, zoom }: Camera, point: Point): Point => ({
  x: (point.x - x) / zoom,
  y: (point.y - y) / zoom,
});

export const visibleRect = (camera: Camera, { width, height }: Size): Rect => ({
  ...toImage(camera, { x: 0, y: 0 }),
  width: width / camera.zoom,
  height: height / camera.zoom,
});

export const centredOn = (point: Point, zoom: number, viewport: Size): Camera => ({
  x: viewport.width / 2 - point.x * zoom,
  y: viewport.height / 2 - point.y * zoom,
  zoom,
});

export function fitted({ x, y, width, height }: Rect, viewport: Size): Camera {
  const room = (side: number, margin: number) => Math.max(side - 2 * margin, side / 2, 1);
  const zoom = Math.min(room(viewport.width, MARGIN.x) / width, room(viewport.height, MARGIN.y) / height, MAX_ZOOM);
  return centredOn({ x: x + width / 2, y: y + height / 2 }, zoom, viewport);
}

/** Zooms so that the image point under `anchor`, a screen point, stays there. */
export function zoomedAbout(camera: Camera, anchor: Point, factor: number, minZoom: number): Camera {
  const zoom = clamp(camera.zoom * factor, Math.min(minZoom, camera.zoom), MAX_ZOOM);
  const { x, y } = toImage(camera, anchor);
  return { x: anchor.x - x * zoom, y: anchor.y - y * zoom, zoom };
}
