/** From one level's two looks to scored boxes: `detectionsIn` and `answersFor`, as ONNX nodes. */
import { CELL_UNITS, LEAST_PROBABILITY, STRIDE } from '../soodpp/network';
import { LONG_SIDE_POWER, REACH, WORKING_SIZE } from '../soodpp/scales';
import { angleOf, sideOf } from './box-code';
import type { Graph, Value } from './graph';
import type { Look } from './looks';
import { COLUMNS, ROWS } from './pyramid';
import { cellsOf, voted } from './voting';

/** [batch, 4 + classes + 1, cells], in the pixels of `images`. A cell that `Finder` would drop scores 0. */
export function decodeLevel(g: Graph, looks: [Look, Look], images: Value, scales: number[], level: number): Value {
  const scale = scales[level];
  const [near, far] = looks.map((look) => cellsOf(g, look));
  const { code, probability, quality } = voted(g, near, far);
  const [x, y, logW, logH, ...turn] = code;

  const centre = (axis: number, offset: Value) => {
    const cells = g.along(axis, g.mul(g.centres(g.lengthOf(x, axis)), STRIDE));
    return g.div(g.add(cells, g.mul(offset, CELL_UNITS.unit)), scale);
  };
  const [cx, cy] = [centre(COLUMNS, x), centre(ROWS, y)];
  const [w, h] = [logW, logH].map((log) => sideOf(g, log));

  const inImage = (axis: number, at: Value) => [g.atLeast(at, 0), g.op('Less', [at, g.lengthOf(images, axis)])];
  const kept = [
    ...inImage(COLUMNS, cx),
    ...inImage(ROWS, cy),
    ...sizeLimits(g, w, h, level, scales.length),
    g.atLeast(g.op('ReduceMax', [near.probability], { axes: [1] }), LEAST_PROBABILITY),
    g.atLeast(probability, LEAST_PROBABILITY),
  ].reduce((all, test) => g.op('And', [all, test]));
  const scores = g.mul(g.mul(probability, quality), g.toFloat(kept));

  const cells = g.op('Concat', [cx, cy, g.div(w, scale), g.div(h, scale), scores, angleOf(g, turn)], { axis: 1 });
  return g.op('Reshape', [cells, g.integers([0, 0, -1])]);
}

function sizeLimits(g: Graph, w: Value, h: Value, level: number, levels: number): Value[] {
  const power = (side: 'Max' | 'Min', exponent: number) => g.op('Pow', [g.op(side, [w, h]), exponent]);
  const size = g.mul(power('Max', LONG_SIDE_POWER), power('Min', 1 - LONG_SIDE_POWER));
  return [
    g.atLeast(size, level === 0 ? 0 : WORKING_SIZE / REACH),
    g.op('LessOrEqual', [size, level === levels - 1 ? Infinity : WORKING_SIZE * REACH]),
  ];
}
