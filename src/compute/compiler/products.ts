/**
 * Writes the shader for small matrix products. Sizes, strides and addresses come from a table, so one pipeline serves
 * them all, and all those of a level take one dispatch.
 */
import type { Node } from '../graph/node';
import { repeat } from '../kernels/wgsl';
import type { Place } from './memory';
import { tableBindings, type TableShader } from './table-shader';

/** A thread works out `tile` × `tile` elements. A tile that overhangs repeats the last row or column. */
export function writeProducts(
  products: Extract<Node, { kind: 'product' }>[],
  places: Map<Node, Place>,
  software: boolean,
): TableShader {
  const [tile, lanes] = software ? [8, 16] : [4, 64];
  const entries = products.map((node) => {
    const { rows, depth, columns, transposeA, transposeB } = node;
    const [a, b, result] = [...node.inputs, node].map((operand) => places.get(operand)!);
    const [down, across] = [Math.ceil(rows / tile), Math.ceil(columns / tile)];
    const [aRow, aStep] = transposeA ? [1, rows] : [depth, 1];
    const [bColumn, bStep] = transposeB ? [depth, 1] : [1, columns];
    const threads = (node.size / (rows * columns)) * down * across;
    const starts = { aStart: a.offset, bStart: b.offset, resultStart: result.offset };
    const numbers = { threads, rows, depth, columns, down, across, aRow, aStep, bColumn, bStep, ...starts };
    return { numbers, banks: [a, b, result].map(({ bank }) => bank) };
  });
  const [a, b, result] = entries[0].banks.map((bank) => `bank${bank}`);
  const banks = [...new Set(entries[0].banks)];
  const names = Object.keys(entries[0].numbers);
  const each = (line: (i: number, j: number) => string) => repeat(tile, (i) => repeat(tile, (j) => line(i, j)));

  const code = `
    ${tableBindings(banks)}
    @compute @workgroup_size(${lanes}) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
      ${names.map((name, i) => `let ${name} = table[group.y * ${names.length} + ${i}];`).join('\n')}
      let strip = id.x / across;
      let matrix = strip / down;
      ${repeat(
        tile,
        (i) => `
        let row${i} = min((strip - matrix * down) * ${tile} + ${i}, rows - 1);
        let column${i} = min((id.x - strip * across) * ${tile} + ${i}, columns - 1);
        let aAt${i} = aStart + matrix * rows * depth + row${i} * aRow;
        let bAt${i} = bStart + matrix * depth * columns + column${i} * bColumn;`,
      )}
      if (id.x >= threads) { return; }
      ${each((i, j) => `var sum${i}_${j} = 0.0;`)}
      for (var k = 0u; k < depth; k++) {
        ${repeat(tile, (i) => `let a${i} = ${a}[aAt${i} + k * aStep]; let b${i} = ${b}[bAt${i} + k * bStep];`)}
        ${each((i, j) => `sum${i}_${j} += a${i} * b${j};`)}
      }
      ${each((i, j) => `${result}[resultStart + (matrix * rows + row${i}) * columns + column${j}] = sum${i}_${j};`)}
    }`;
  const threads = Math.max(...entries.map(({ numbers }) => numbers.threads));
  const table = Uint32Array.from(entries.flatMap(({ numbers }) => Object.values(numbers)));
  return { name: 'products', code, workgroups: [Math.ceil(threads / lanes), entries.length, 1], table, banks };
}
