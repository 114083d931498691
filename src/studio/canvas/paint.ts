import { type Box, boxFromRect, cornersOf, fromBoxFrame, lengthOf } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import { LOOKS } from './looks';
import type { PlacedMark } from './mark-index';
import { clickOf } from './marks';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Behind every line, so that it shows on snow and on water alike. */
export const HALO = 'rgb(0 0 0 / 55%)';

/** On-screen lengths below which a box is a speck, and below which it is a hairline with no detail. */
const SPECK = 5;
const SMALL = 14;

/** How many marks of each size one frame paints. Measured with software drawing, where each is about 4 ms. */
const PER_FRAME = { specks: 3000, small: 700, detailed: 120 };

export function traceBox(context: Context, box: Box): void {
  context.beginPath();
  for (const { x, y } of cornersOf(box)) context.lineTo(x, y);
  context.closePath();
}

function paintDot(context: Context, { x, y }: Point, radius: number, colour: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

/** An arrowhead on the side that the box heads for. */
function paintHeading(context: Context, box: Box, zoom: number, colour: string): void {
  const size = Math.min(5 / zoom, box.h / 3);
  context.beginPath();
  for (const [ahead, aside] of [
    [0, -size],
    [size, 0],
    [0, size],
  ]) {
    const { x, y } = fromBoxFrame(box, { x: box.w / 2 + ahead, y: aside });
    context.lineTo(x, y);
  }
  context.fillStyle = colour;
  context.fill();
}

function stroke(context: Context, colour: string, width: number, dash: number[] = []): void {
  context.setLineDash(dash);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

function paintBox(
  context: Context,
  { record, look, box }: PlacedMark,
  zoom: number,
  colour: string,
  selected: boolean,
): void {
  const object = record.kind === 'object' ? record : undefined;
  const narrow = Math.min(box.w, box.h) * zoom < SMALL;
  const width = LOOKS[look].width * (narrow ? 0.7 : 1);
  if (object?.upright && look !== 'user') {
    traceBox(context, boxFromRect(object.upright));
    stroke(context, `${colour}99`, 1 / zoom);
  }
  traceBox(context, box);
  if (selected) {
    context.fillStyle = `${colour}30`;
    context.fill();
  }
  // A difficult object is struck through, from its first corner to the opposite one.
  if (object?.difficult) context.lineTo(cornersOf(box)[2].x, cornersOf(box)[2].y);
  stroke(context, HALO, (width + 1.5) / zoom);
  stroke(
    context,
    selected ? '#fff' : colour,
    width / zoom,
    LOOKS[look].dash.map((length) => length / zoom),
  );
  if (object?.box && (selected || !narrow)) paintHeading(context, box, zoom, colour);
}

/** Paints a mark with as much detail as its size on screen can show. Returns the effort, as a share of one frame's. */
export function paintMark(context: Context, mark: PlacedMark, zoom: number, colour: string, selected: boolean): number {
  const { box, look } = mark;
  const length = lengthOf(box) * zoom;
  const ink = selected ? '#fff' : colour;
  if (look !== 'click' && length < SPECK) {
    context.fillStyle = ink;
    context.fillRect(box.cx - 1 / zoom, box.cy - 1 / zoom, 2 / zoom, 2 / zoom);
    return 1 / PER_FRAME.specks;
  }
  if (look !== 'click' && length < SMALL) {
    traceBox(context, box);
    stroke(
      context,
      ink,
      1 / zoom,
      LOOKS[look].dash.map((length) => length / zoom / 2),
    );
    return 1 / PER_FRAME.small;
  }
  if (look !== 'click') paintBox(context, mark, zoom, colour, selected);
  const click = clickOf(mark);
  if (click) {
    const radius = (look === 'click' ? 3.5 : 2) / zoom;
    paintDot(context, click, radius + 1.2 / zoom, selected && look === 'click' ? '#fff' : HALO);
    paintDot(context, click, radius, colour);
  }
  return 1 / (look === 'click' ? PER_FRAME.small : PER_FRAME.detailed);
}
