/**
 * A box as eight numbers that vary smoothly with it, which a network learns faster than an angle that wraps round:
 * the centre; the logarithms of the long and the short side; (cos 2θ, sin 2θ), which fades as the box nears a square;
 * and (cos 4θ, sin 4θ), which still tells how a square is turned.
 */
import { type Box, longSideFirst } from '../geometry/box';

export const CODE_NUMBERS = 8;

/** The centre is counted in `unit`s from the origin, and the sides in `side`s. */
export interface CodeUnits {
  unit: number;
  side: number;
}

export function encodeBox(box: Box, { unit, side }: CodeUnits): number[] {
  const { cx, cy, w, h, angle } = longSideFirst(box);
  const elongation = Math.tanh(2 * Math.log(w / h));
  return [
    cx / unit,
    cy / unit,
    Math.log(w / side),
    Math.log(h / side),
    elongation * Math.cos(2 * angle),
    elongation * Math.sin(2 * angle),
    Math.cos(4 * angle),
    Math.sin(4 * angle),
  ];
}

export function decodeBox(code: ArrayLike<number>, { unit, side }: CodeUnits): Box {
  // By index, since iterating over a typed array would cost more than all the rest.
  const { 0: x, 1: y, 2: logW, 3: logH, 4: cos2, 5: sin2, 6: cos4, 7: sin4 } = code;
  // The first pair's angle, doubled, votes with the second pair; then the first chooses among the quarter turns.
  const length = Math.hypot(cos2, sin2) + 1e-9;
  const quarter = Math.atan2(sin4 + (8 * cos2 * sin2) / length, cos4 + (4 * (cos2 ** 2 - sin2 ** 2)) / length) / 4;
  const along = cos2 * Math.cos(2 * quarter) + sin2 * Math.sin(2 * quarter) >= 0;
  const sideOf = (log: number) => side * Math.exp(Math.max(-6, Math.min(6, log)));
  return {
    cx: x * unit,
    cy: y * unit,
    w: sideOf(logW),
    h: sideOf(logH),
    angle: along ? quarter : quarter + Math.PI / 2,
  };
}
