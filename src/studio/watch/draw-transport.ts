/** The transport plan, drawn as flows over the image and as a matrix. */
import { max, range } from 'd3-array';
import type { Point } from '../../geometry/point';
import type { TeacherView } from '../../jobs/events';
import type { Flow } from './flows';
import { heat, INK, strokeEdged, STUDENT, TEACHER, toPicture, traceDisc } from './paint';

/** The row of the plan under the pointer, and its column too when the pointer is on the matrix. */
export interface Focus {
  from: number;
  to?: number;
}

/** How far an arc bows to its left, as a share of its length. Flows between the same two places then stay apart. */
const BOW = 0.28;

/** A curved wedge, from amber and broad at the teacher's cell to blue and sharp at the student's. */
function drawFlow(context: CanvasRenderingContext2D, from: Point, to: Point, width: number): void {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const half = width / 2 / (Math.hypot(dx, dy) || 1);
  const [sideX, sideY] = [dy * half, -dx * half];
  const [bendX, bendY] = [from.x + dx / 2 + dy * BOW, from.y + dy / 2 - dx * BOW];
  const gradient = context.createLinearGradient(from.x, from.y, to.x, to.y);
  gradient.addColorStop(0.15, TEACHER);
  gradient.addColorStop(0.85, STUDENT);
  context.fillStyle = gradient;
  context.beginPath();
  context.moveTo(from.x + sideX, from.y + sideY);
  context.quadraticCurveTo(bendX + sideX, bendY + sideY, to.x, to.y);
  context.quadraticCurveTo(bendX - sideX, bendY - sideY, from.x - sideX, from.y - sideY);
  context.fill();
}

/** `flows` are strongest first, and are drawn relative to the strongest. */
export function drawFlows(
  context: CanvasRenderingContext2D,
  { cells }: TeacherView,
  flows: readonly Flow[],
  pixel: number,
): void {
  for (const { from, to, mass } of flows.toReversed()) {
    const strength = Math.sqrt(mass / flows[0].mass);
    context.globalAlpha = 0.25 + 0.7 * strength;
    drawFlow(context, cells[from], cells[to], (0.8 + 3.6 * strength) * pixel);
  }
  context.globalAlpha = 1;
}

/** A disc per cell, in the colour of the network that has more mass there, and as large as the difference. */
export function drawSurplus(
  context: CanvasRenderingContext2D,
  { cells, stride }: TeacherView,
  surplus: Float32Array,
): void {
  const most = max(surplus, Math.abs) || 1;
  for (const [i, cell] of cells.entries()) {
    traceDisc(context, cell, stride * (0.07 + 0.25 * Math.sqrt(Math.abs(surplus[i]) / most)));
    context.fillStyle = surplus[i] > 0 ? TEACHER : STUDENT;
    context.fill();
  }
}

export function drawFocus(
  context: CanvasRenderingContext2D,
  { cells, stride }: TeacherView,
  { from, to }: Focus,
  pixel: number,
): void {
  if (to !== undefined) drawFlow(context, cells[from], cells[to], 6 * pixel);
  for (const i of [from, to ?? from]) {
    traceDisc(context, cells[i], stride / 2);
    strokeEdged(context, '#ffffff', 1.5 * pixel);
  }
}

const LEVELS = 256;
const PALETTE = new Uint32Array(
  Uint8Array.from(range(LEVELS).flatMap((level) => [...heat(level / (LEVELS - 1)), 255])).buffer,
);

/** One pixel per entry, on a fourth-root scale: most of the mass lies near the diagonal, and would hide the rest. */
export function matrixPicture(plan: Float32Array, n: number, largest: number): OffscreenCanvas {
  const colours = new Uint32Array(n * n);
  for (let i = 0; i < colours.length; i++)
    colours[i] = PALETTE[(Math.sqrt(Math.sqrt(plan[i] / largest)) * (LEVELS - 1)) | 0];
  return toPicture({ width: n, height: n, data: new Uint8ClampedArray(colours.buffer) });
}

export function drawMatrix(
  context: CanvasRenderingContext2D,
  matrix: OffscreenCanvas,
  focus: Focus | undefined,
  pixel: number,
): void {
  const n = matrix.width;
  Object.assign(context, { fillStyle: INK, imageSmoothingEnabled: pixel > 1 }).fillRect(0, 0, n, n);
  context.drawImage(matrix, 0, 0);
  if (!focus) return;
  const thickness = Math.max(1, pixel);
  context.globalAlpha = 0.75;
  Object.assign(context, { fillStyle: TEACHER }).fillRect(0, focus.from, n, thickness);
  if (focus.to !== undefined) Object.assign(context, { fillStyle: STUDENT }).fillRect(focus.to, 0, thickness, n);
}
