/**
 * Writes the shader for fused tasks. Every thread takes its share of each task in turn. Sizes and addresses come from
 * a table, so tasks that differ in nothing else, such as the updates of all the weights, share one piece of code.
 */
import { runsOf, type Node, type Reduction, type Walk } from '../graph/node';
import { Expressions } from './expression';
import type { Task } from './fuse';
import { codeOf, plus, ranging, times, type Index } from './indices';
import type { Place } from './memory';
import { tableBindings, type TableShader } from './table-shader';

const WORKGROUP_SIZE = 64;
const WORKGROUPS_ACROSS = 32768;

const REDUCTIONS: Record<Reduction, { start: string; step: (a: string, b: string) => string }> = {
  sum: { start: '0.0', step: (a, b) => `${a} + ${b}` },
  max: { start: '-3.4028234e38', step: (a, b) => `max(${a}, ${b})` },
  min: { start: '3.4028234e38', step: (a, b) => `min(${a}, ${b})` },
};

export function writeLoops(tasks: Task[], places: Map<Node, Place>, software: boolean): TableShader {
  // A CPU pays for every thread that it starts, and a GPU needs many threads to hide the wait for memory.
  const run = software ? 64 : 4;
  const loops = tasks.map((task) => writeLoop(task, places, task.walk ?? walkOf(task.stores, run)));
  const alike = new Map<string, number[][]>();
  for (const { code, numbers } of loops) alike.set(code, [...(alike.get(code) ?? []), numbers]);

  const table: number[] = [];
  const blocks = [...alike].map(([code, entries]) => {
    const start = `let entry = ${table.length}u + task * ${entries[0].length}u;`;
    table.push(...entries.flat());
    return `for (var task = 0u; task < ${entries.length}u; task++) {\n${start}\n${code}\n}`;
  });
  const banks = [...new Set(loops.flatMap((loop) => loop.banks))];
  const count = Math.ceil(Math.max(...loops.map(({ threads }) => threads)) / WORKGROUP_SIZE);
  const code = `
    ${tableBindings(banks)}
    @compute @workgroup_size(${WORKGROUP_SIZE}) fn main(@builtin(global_invocation_id) id: vec3u) {
      let thread = id.x + id.y * ${WORKGROUPS_ACROSS * WORKGROUP_SIZE}u;
      ${blocks.join('\n')}
    }`;
  const workgroups: TableShader['workgroups'] = [
    Math.min(count, WORKGROUPS_ACROSS),
    Math.ceil(count / WORKGROUPS_ACROSS),
    1,
  ];
  return { name: 'fused', code, workgroups, table: Uint32Array.from(table), banks };
}

/** A thread stays in one column, so that it loads what is per channel only once. */
function walkOf(stores: Node[], run: number): Walk {
  const [first] = stores;
  const inner = first.kind === 'map' && first.columns < first.size ? first.columns : 1;
  return { outer: 1, length: first.size / inner, inner, run };
}

function writeLoop({ stores }: Task, places: Map<Node, Place>, walk: Walk) {
  const { outer, length, inner, run } = walk;
  const threads = outer * runsOf(walk) * inner;
  const here = plus(
    times(ranging('outer', outer), length * inner),
    times(ranging('row', length), inner),
    ranging('column', inner),
  );

  const addressed: Place[] = [];
  const address = (node: Node, index: string) => {
    const place = places.get(node)!;
    if (!addressed.includes(place)) addressed.push(place);
    return `bank${place.bank}[start${addressed.indexOf(place)} + ${index}]`;
  };
  const load = (node: Node, index: Index) => address(node, codeOf(index) === codeOf(here) ? 'at' : codeOf(index));
  const body = new Expressions((node, index) =>
    places.has(node) && !stores.includes(node) ? load(node, index) : undefined,
  );

  const [before, each, after]: string[][] = [[], [], []];
  stores.forEach((node, i) => {
    if (node.kind !== 'reduce') return each.push(`${address(node, 'at')} = ${body.element(node, here)};`);
    const { start, step } = REDUCTIONS[node.reduction];
    before.push(`var total${i} = ${start};`);
    each.push(`total${i} = ${step(`total${i}`, body.element(node.inputs[0], here))};`);
    after.push(`${address(node, 'thread')} = total${i};`);
  });

  const sizes = { threads, length, inner, run, runs: runsOf(walk) };
  const names = [...Object.keys(sizes), ...addressed.map((_, i) => `start${i}`)];
  const code = `
    ${names.map((name, i) => `let ${name} = table[entry + ${i}u];`).join('\n')}
    if (thread < threads) {
      let strip = thread / inner;
      let column = thread - strip * inner;
      let outer = strip / runs;
      let first = (strip - outer * runs) * run;
      let end = min(first + run, length);
      ${[...body.ahead, ...before].join('\n')}
      for (var row = first; row < end; row++) {
        let at = (outer * length + row) * inner + column;
        ${[...body.inside, ...each].join('\n')}
      }
      ${after.join('\n')}
    }`;
  const numbers = [...Object.values(sizes), ...addressed.map(({ offset }) => offset)];
  return { code, numbers, threads, banks: addressed.map(({ bank }) => bank) };
}
