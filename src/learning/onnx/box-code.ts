/** `decodeBox`, as ONNX nodes. */
import { CELL_UNITS } from '../soodpp/network';
import type { Graph, Value } from './graph';

export const sideOf = (g: Graph, log: Value): Value =>
  g.mul(g.op('Exp', [g.op('Clip', [log, -6, 6])]), CELL_UNITS.side);

/** From −π/4 to 3π/4, as Ultralytics' is. */
export function angleOf(g: Graph, [cos2, sin2, cos4, sin4]: Value[]): Value {
  const [cosSquared, sinSquared] = [g.mul(cos2, cos2), g.mul(sin2, sin2)];
  const length = g.add(g.op('Sqrt', [g.add(cosSquared, sinSquared)]), 1e-9);
  const sin = g.add(sin4, g.div(g.mul(g.mul(cos2, sin2), 8), length));
  const cos = g.add(cos4, g.div(g.mul(g.sub(cosSquared, sinSquared), 4), length));
  const half = g.div(atan2(g, sin, cos), 2);
  const along = g.add(g.mul(cos2, g.op('Cos', [half])), g.mul(sin2, g.op('Sin', [half])));
  return g.add(g.div(half, 2), g.op('Where', [g.atLeast(along, 0), 0, Math.PI / 2]));
}

function atan2(g: Graph, y: Value, x: Value): Value {
  // The tiny number keeps 0 / 0 away.
  const right = g.op('Atan', [g.div(y, g.add(g.op('Abs', [x]), 1e-20))]);
  const left = g.sub(g.op('Where', [g.atLeast(y, 0), Math.PI, -Math.PI]), right);
  return g.op('Where', [g.atLeast(x, 0), right, left]);
}
