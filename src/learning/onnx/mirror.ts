/** The detector's two looks, as ONNX nodes. */
import { range } from 'd3-array';
import { MIRRORED_CODE } from '../soodpp/mirror';
import { CLASSES } from '../soodpp/network';
import type { Graph, Value } from './graph';
import { COLUMNS, ROWS } from './pyramid';

type Outputs = Record<string, Value>;

export function meanOfLooks(g: Graph, run: (input: Value) => Outputs, input: Value): Outputs {
  const mirror = (map: Value) => g.op('Transpose', [map], { perm: [0, 1, COLUMNS, ROWS] });
  const [plain, mirrored] = [input, mirror(input)].map(run);
  const from = g.integers(range(CLASSES).map((i) => MIRRORED_CODE.from[i] ?? i));
  const signs = range(CLASSES).map((i) => MIRRORED_CODE.sign[i] ?? 1);
  const boxes = g.mul(g.op('Gather', [mirrored.boxes, from], { axis: 1 }), g.floats(signs, [CLASSES, 1, 1]));
  return {
    boxes: g.op('Mean', [plain.boxes, mirror(boxes)]),
    classes: g.op('Mean', [plain.classes, mirror(mirrored.classes)]),
  };
}
