/** From one level's cells to scored boxes: `voted`, `decodeBox`, `detectionsIn` and `answersFor`, as ONNX nodes. */
import { range } from 'd3-array';
import { CODE_NUMBERS } from '../box-code';
import { CELL_UNITS, CENTERNESS, IOU, LEAST_PROBABILITY, STRIDE } from '../soodpp/network';
import { LONG_SIDE_POWER, REACH, WORKING_SIZE } from '../soodpp/scales';
import { VOTE_REACH, VOTERS } from '../soodpp/voting';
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
  const outputs = channels(g, boxes, IOU + 1);
  const probability = g.op('Sigmoid', [classes]);
  const quality = g.op('Sqrt', [g.mul(g.op('Sigmoid', [outputs[CENTERNESS]]), g.op('Sigmoid', [outputs[IOU]]))]);
  const best = g.mul(g.op('ReduceMax', [probability], { axes: [1] }), quality);
  const [x, y, logW, logH, ...turn] = voted(g, outputs.slice(0, CODE_NUMBERS), best);

  const centre = (axis: number, offset: Value) => {
    const cells = g.along(axis, g.mul(g.centres(g.lengthOf(boxes, axis)), STRIDE));
    return g.div(g.add(cells, g.mul(offset, CELL_UNITS.unit)), scale);
  };
  const [cx, cy] = [centre(COLUMNS, x), centre(ROWS, y)];
  const [w, h] = [logW, logH].map((log) => sideOf(g, log));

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

const channels = (g: Graph, map: Value, count: number) =>
  range(count).map((index) => g.op('Gather', [map, g.integers([index])], { axis: 1 }));

const sideOf = (g: Graph, log: Value) => g.mul(g.op('Exp', [g.op('Clip', [log, -6, 6])]), CELL_UNITS.side);

function voted(g: Graph, code: Value[], score: Value): Value[] {
  const [x, y, logW, logH, ...turn] = code;
  const angle = angleOf(g, turn);
  const [cos, sin] = [g.op('Cos', [angle]), g.op('Sin', [angle])];
  const [length, width] = [
    g.mul(sideOf(g, logW), VOTE_REACH.along / STRIDE),
    g.mul(sideOf(g, logH), VOTE_REACH.across / STRIDE),
  ];
  const square = (value: Value) => g.mul(value, value);
  // A one marks each vote, and adds up to their total weight.
  const cells = g.op('Concat', [...code, g.add(g.mul(score, 0), 1), score], { axis: 1 });
  const padded = g.op('Pad', [cells, g.integers([0, 0, 1, 1, 0, 0, 1, 1])]);
  const votes = VOTERS.map(([dx, dy]) => {
    const ends = [dy, dx].map((shift) => shift - 1 || Number.MAX_SAFE_INTEGER);
    const window = g.op('Slice', [
      padded,
      ...[[1 + dy, 1 + dx], ends, [ROWS, COLUMNS]].map((list) => g.integers(list)),
    ]);
    const voter = g.add(window, g.floats([dx, dy, ...Array<number>(CODE_NUMBERS).fill(0)], [CODE_NUMBERS + 2, 1, 1]));
    const [right, down] = channels(g, voter, 2).map((centre, i) => g.sub(centre, [x, y][i]));
    const along = g.div(g.add(g.mul(right, cos), g.mul(down, sin)), length);
    const across = g.div(g.sub(g.mul(down, cos), g.mul(right, sin)), width);
    const nearness = g.op('Exp', [g.op('Neg', [g.add(square(along), square(across))])]);
    return g.mul(voter, g.mul(square(g.op('Gather', [voter, g.integers([-1])], { axis: 1 })), nearness));
  });
  const sums = channels(g, g.op('Sum', votes), CODE_NUMBERS + 1);
  const total = g.op('Max', [sums[CODE_NUMBERS], 1e-30]);
  return sums.slice(0, CODE_NUMBERS).map((sum) => g.div(sum, total));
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
