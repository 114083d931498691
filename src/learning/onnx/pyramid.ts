/** One level of the image pyramid, made as `imagery` makes it. ONNX's own Resize has no area sampling. */
import { range } from 'd3-array';
import { levelFor } from '../../imagery/raster';
import { INPUT_LEVELS } from '../soodpp/network';
import { levelMark } from '../soodpp/scales';
import { GRID, MARGIN, TILE_SIDES } from '../soodpp/tiling';
import type { Graph, Value } from './graph';

export const [ROWS, COLUMNS] = [2, 3];

/** The network's input at one level, from RGB `images`. Its sides are multiples of `GRID`. */
export function levelInput(g: Graph, images: Value, scales: number[], level: number): Value {
  const scale = scales[level];
  const halvings = levelFor(1 / scale);
  const halve = (x: Value) => g.op('AveragePool', [x], { kernel_shape: [2, 2], strides: [2, 2], ceil_mode: 1 });
  let pixels = range(halvings).reduce(halve, images);

  const lengths = [ROWS, COLUMNS].map((axis) => g.mul(g.lengthOf(images, axis), scale));
  const sides = lengths.map((length) => roundUp(g, length, GRID));
  const tileSide = cheapestTileSide(g, sides);
  const [rowHasData, columnHasData] = [ROWS, COLUMNS].map((axis, i) => {
    const centres = g.centres(g.op('Max', [sides[i], tileSide]));
    const hasData = g.toFloat(g.op('LessOrEqual', [centres, lengths[i]]));
    pixels = resampleAlong(g, pixels, axis, centres, 1 / scale / 2 ** halvings);
    return g.along(axis, hasData);
  });
  const hasData = g.mul(rowHasData, columnHasData);
  const mark = g.floats([0, 0, 0, levelMark(level, scales.length) / 255], [4, 1, 1]);
  return g.add(recoloured(g, g.mul(pixels, hasData)), g.mul(hasData, mark));
}

const roundUp = (g: Graph, x: Value, step: number) => g.mul(g.op('Ceil', [g.div(x, step)]), step);

/** The one that `Finder` would choose. It fills a tile with "no data" beyond the image, which the last cells see. */
function cheapestTileSide(g: Graph, lengths: Value[]): Value {
  const sides = g.floats(TILE_SIDES, [TILE_SIDES.length]);
  const [down, across] = lengths.map((length) => {
    const further = g.op('Ceil', [g.div(g.sub(length, sides), g.sub(sides, 2 * MARGIN))]);
    return g.mul(g.add(g.op('Relu', [further]), 1), sides);
  });
  return g.op('Gather', [sides, g.op('ArgMin', [g.mul(down, across)], { keepdims: 0 })]);
}

/** Each output pixel is the mean of the source under it, and at least one source pixel wide. `step` is their ratio. */
function resampleAlong(g: Graph, x: Value, axis: number, centres: Value, step: number): Value {
  const footprint = Math.max(1, step);
  const edge = g.sub(g.mul(centres, step), footprint / 2);
  const first = g.op('Floor', [edge]);
  const last = g.sub(g.lengthOf(x, axis), 1);
  const shareBefore = (position: Value) => g.op('Clip', [g.div(g.sub(position, edge), footprint), 0, 1]);
  const taps = range(Math.ceil(footprint) + 1).map((tap) => {
    const source = g.add(first, tap);
    const weight = g.sub(shareBefore(g.add(source, 1)), shareBefore(source));
    const picked = g.op('Gather', [x, g.toInteger(g.op('Clip', [source, 0, last]))], { axis });
    return g.mul(picked, g.along(axis, weight));
  });
  return taps.reduce((sum, tap) => g.add(sum, tap));
}

/** Three channels by `INPUT_LEVELS`, and an empty fourth. */
function recoloured(g: Graph, pixels: Value): Value {
  const rows = [...INPUT_LEVELS, 0, 0, 0, 0];
  const [gains, offsets] = [rows.filter((_, i) => i % 4 < 3), rows.filter((_, i) => i % 4 === 3)];
  return g.op('Conv', [pixels, g.floats(gains, [4, 3, 1, 1]), g.floats(offsets, [4])], { kernel_shape: [1, 1] });
}
