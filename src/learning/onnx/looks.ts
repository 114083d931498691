/** The detector's two looks, as ONNX nodes. */
import { range } from 'd3-array';
import { FAR, MIRRORED_CODE } from '../soodpp/looks';
import { CLASSES } from '../soodpp/network';
import type { Graph, Value } from './graph';
import { COLUMNS, ROWS } from './pyramid';

/** The network's `boxes` and `classes`, as maps. */
export type Look = Record<string, Value>;

/** The near look, and the far one with its mirror undone. */
export function bothLooks(g: Graph, run: (input: Value) => Look, input: Value): [Look, Look] {
  const mirror = (map: Value) => g.op('Transpose', [map], { perm: [0, 1, COLUMNS, ROWS] });
  const { boxes, classes } = run(
    mirror(g.op('Resize', [input, '', g.floats([1, 1, FAR, FAR], [4])], { mode: 'linear' })),
  );
  const from = g.integers(range(CLASSES).map((i) => MIRRORED_CODE.from[i] ?? i));
  const signs = range(CLASSES).map((i) => MIRRORED_CODE.sign[i] ?? 1);
  const plain = g.mul(g.op('Gather', [boxes, from], { axis: 1 }), g.floats(signs, [CLASSES, 1, 1]));
  return [run(input), { boxes: mirror(plain), classes: mirror(classes) }];
}
