/** Marks that the live views share. They lie on imagery, so their colours are the same in both themes. */
import type { Box } from '../../geometry/box';
import { clamp, type Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import { HALO, traceBox } from '../canvas/paint';

export const TEACHER = '#ffb52e';
export const STUDENT = '#3ec9ff';
export const INK = '#0b0d14';

/** Dark to bright, and rising evenly in lightness, so that it also reads without colour vision. */
const HEAT = [
  [11, 13, 20],
  [72, 24, 112],
  [184, 52, 118],
  [250, 138, 80],
  [253, 246, 184],
];

export const HEAT_GRADIENT = `linear-gradient(to right, ${HEAT.map((stop) => `rgb(${stop.join(' ')})`).join()})`;

/** Red, green and blue for a value from 0 to 1. */
export function heat(value: number): number[] {
  const place = clamp(value || 0, 0, 1) * (HEAT.length - 1);
  const low = Math.min(Math.floor(place), HEAT.length - 2);
  return HEAT[low].map((from, channel) => Math.round(from + (HEAT[low + 1][channel] - from) * (place - low)));
}

export const heatColour = (value: number): string => `rgb(${heat(value).join(' ')})`;

/** Pixels as something that `drawImage` takes. */
export function toPicture({ width, height, data }: Pixels): OffscreenCanvas {
  const picture = new OffscreenCanvas(width, height);
  picture.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
  return picture;
}

/** Strokes the current path on a dark edge, so that it shows on any ground. */
export function strokeEdged(context: CanvasRenderingContext2D, colour: string, width: number): void {
  Object.assign(context, { strokeStyle: HALO, lineWidth: 2.2 * width }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}

export function outline(
  context: CanvasRenderingContext2D,
  box: Box,
  colour: string,
  width: number,
  dashed = false,
): void {
  traceBox(context, box);
  context.setLineDash(dashed ? [3 * width, 3 * width] : []);
  strokeEdged(context, colour, width);
  context.setLineDash([]);
}

export function traceDisc(context: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Darkens all that is drawn so far, so that marks stand out. */
export function dim(context: CanvasRenderingContext2D, share: number): void {
  context.save();
  context.resetTransform();
  Object.assign(context, { fillStyle: INK, globalAlpha: share }).fillRect(
    0,
    0,
    context.canvas.width,
    context.canvas.height,
  );
  context.restore();
}
