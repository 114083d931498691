/** From one level's cells to scored boxes: `decodeBox`, `detectionsIn` and `answersFor`, as ONNX nodes. */
import { range } from 'd3-array';
import { CODE_NUMBERS } from '../box-code';
import { CELL_UNITS, CENTERNESS, IOU, LEAST_PROBABILITY, STRIDE } from '../soodpp/network';
import { LONG_SIDE_POWER, REACH, WORKING_SIZE } from '../soodpp/scales';
import type { Graph, Value } from './graph';
import { COLUMNS, ROWS } from './pyramid';

/** [batch, 4 + classes + 1, cells], in the pixels of `images`. A cell that `Finder` would drop scores 0. */
export function decodeLevel(
  g: Graph,
  { boxes, classes }: Record<string, Value>,
  images: Value,
  scales: number[],
  level: number,
): Value {
  const scale = scales[level];
  const channel = (index: number) => g.op('Gather', [boxes, g.integers([index])], { axis: 1 });
  const [x, y, logW, logH, ...turn] = range(CODE_NUMBERS).map(channel);

  const centre = (axis: number, offset: Value) => {
    const cells = g.along(axis, g.mul(g.centres(g.lengthOf(boxes, axis)), STRIDE));
    return g.div(g.add(cells, g.mul(offset, CELL_UNITS.unit)), scale);
  };
  const [cx, cy] = [centre(COLUMNS, x), centre(ROWS, y)];
  const [w, h] = [logW, logH].map((log) => g.mul(g.op('Exp', [g.op('Clip', [log, -6, 6])]), CELL_UNITS.side));

  const probability = g.op('Sigmoid', [classes]);
  const quality = g.op('Sqrt', [g.mul(g.op('Sigmoid', [channel(CENTERNESS)]), g.op('Sigmoid', [channel(IOU)]))]);
  const inImage = (axis: number, at: Value) => [atLeast(g, at, 0), g.op('Less', [at, g.lengthOf(images, axis)])];
  const kept = [
    ...inImage(COLUMNS, cx),
    ...inImage(ROWS, cy),
    ...sizeLimits(g, w, h, level, scales.length),
    atLeast(g, probability, LEAST_PROBABILITY),
  ].reduce((all, test) => g.op('And', [all, test]));
  const scores = g.mul(g.mul(probability, quality), g.toFloat(kept));

  const cells = g.op('Concat', [cx, cy, g.div(w, scale), g.div(h, scale), scores, angleOf(g, turn)], { axis: 1 });
  return g.op('Reshape', [cells, g.integers([0, 0, -1])]);
}

const atLeast = (g: Graph, x: Value, least: number) => g.op('GreaterOrEqual', [x, least]);

function sizeLimits(g: Graph, w: Value, h: Value, level: number, levels: number): Value[] {
  const power = (side: 'Max' | 'Min', exponent: number) => g.op('Pow', [g.op(side, [w, h]), exponent]);
  const size = g.mul(power('Max', LONG_SIDE_POWER), power('Min', 1 - LONG_SIDE_POWER));
  return [
    atLeast(g, size, level === 0 ? 0 : WORKING_SIZE / REACH),
    g.op('LessOrEqual', [size, level === levels - 1 ? Infinity : WORKING_SIZE * REACH]),
  ];
}

/** From −π/4 to 3π/4, as Ultralytics' is. */
function angleOf(g: Graph, [cos2, sin2, cos4, sin4]: Value[]): Value {
  const [cosSquared, sinSquared] = [g.mul(cos2, cos2), g.mul(sin2, sin2)];
  const length = g.add(g.op('Sqrt', [g.add(cosSquared, sinSquared)]), 1e-9);
  const sin = g.add(sin4, g.div(g.mul(g.mul(cos2, sin2), 8), length));
  const cos = g.add(cos4, g.div(g.mul(g.sub(cosSquared, sinSquared), 4), length));
  const half = g.div(atan2(g, sin, cos), 2);
  const along = g.add(g.mul(cos2, g.op('Cos', [half])), g.mul(sin2, g.op('Sin', [half])));
  return g.add(g.div(half, 2), g.op('Where', [atLeast(g, along, 0), 0, Math.PI / 2]));
}

function atan2(g: Graph, y: Value, x: Value): Value {
  // The tiny number keeps 0 / 0 away.
  const right = g.op('Atan', [g.div(y, g.add(g.op('Abs', [x]), 1e-20))]);
  const left = g.sub(g.op('Where', [atLeast(g, y, 0), Math.PI, -Math.PI]), right);
  return g.op('Where', [atLeast(g, x, 0), right, left]);
}
