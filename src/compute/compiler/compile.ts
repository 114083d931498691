/** Turns a trace into a plan: a list of dispatches over a few buffers. It needs no device. */
import { group } from 'd3-array';
import { copyOf, type Node, type Shader } from '../graph/node';
import type { Trace } from '../graph/trace';
import type { Variant } from '../webgpu/variants';
import { fuse, type Task } from './fuse';
import { writeLoops } from './loops';
import { planMemory, type Place } from './memory';
import { writeProducts } from './products';
import { prune } from './prune';

/** A task over this many elements has a dispatch to itself, so that its many threads do not each visit the small ones. */
const LARGE_TASK = 1 << 17;

/** Part of a bank, a whole bank, a table of numbers, or a buffer that is not the step's. */
export type Binding = Place | { bank: number } | { table: Uint32Array<ArrayBuffer> } | { external: GPUBuffer };

export type Dispatch = Omit<Shader, 'external'> & { bindings: Binding[] };

export interface Plan {
  bankSizes: number[];
  constants: { place: Place; values: Float32Array }[];
  /** Without those that nothing reads. */
  inputs: Map<string, Place>;
  outputs: Map<string, Place>;
  captured: { tensor: Trace['captured'][number]['tensor']; place: Place; assigned: boolean }[];
  dispatches: Dispatch[];
}

export function compile({ inputs, outputs, captured }: Trace, { software }: Variant, bankLimit: number): Plan {
  const assigned = captured.flatMap(({ node, next }) => (next ? [{ node, next }] : []));
  const { nodes, results } = prune([...assigned.map(({ next }) => next), ...outputs.values()]);
  const tasks = fuse(nodes, results);
  const fed = nodes.filter((node) => node.kind === 'fed');
  const { places, bankSizes } = planMemory(tasks, [...fed, ...assigned.map(({ node }) => node), ...results], bankLimit);

  // Variables change last, when nothing reads them any more.
  assigned.forEach(({ node }, i) => {
    const update = copyOf(results[i]);
    places.set(update, places.get(node)!);
    tasks.push({ level: -1, stores: [update] });
  });

  const levels = [...group(tasks, ({ level }) => level)].sort(([a], [b]) => b - a);
  return {
    bankSizes,
    constants: fed.flatMap((node) => (node.values ? [{ place: places.get(node)!, values: node.values }] : [])),
    inputs: new Map([...inputs].flatMap(([name, node]) => (places.has(node) ? [[name, places.get(node)!]] : []))),
    outputs: new Map([...outputs.keys()].map((name, i) => [name, places.get(results[assigned.length + i])!])),
    captured: captured.flatMap(({ tensor, node, next }) =>
      places.has(node) ? [{ tensor, place: places.get(node)!, assigned: next !== undefined }] : [],
    ),
    dispatches: levels
      .flatMap(([, level]) => share(level, places))
      .map((together) => dispatchOf(together, places, software)),
  };
}

/** Shares the tasks of a level among dispatches. */
function share(tasks: Task[], places: Map<Node, Place>): Task[][] {
  const kindOf = ({ level, walk, stores: [first] }: Task, i: number) => {
    if (first.kind === 'product')
      return `products ${[...first.inputs, first].map((node) => places.get(node)!.bank).join()}`;
    const size = walk ? walk.outer * walk.length * walk.inner : first.size;
    return first.kind === 'shader' || (level > 0 && size >= LARGE_TASK) ? `alone ${i}` : 'small';
  };
  return [...group(tasks, kindOf).values()];
}

function dispatchOf(tasks: Task[], places: Map<Node, Place>, software: boolean): Dispatch {
  const nodes = tasks.map(({ stores }) => stores[0]);
  const [node] = nodes;
  if (node.kind === 'shader') {
    const { external, ...shader } = node.shader;
    const operands: Binding[] = [...node.inputs, node].map((operand) => places.get(operand)!);
    return { ...shader, bindings: external ? [...operands, { external }] : operands };
  }
  const products = nodes.filter((other) => other.kind === 'product');
  const { table, banks, ...shader } =
    products.length > 0 ? writeProducts(products, places, software) : writeLoops(tasks, places, software);
  return { ...shader, bindings: [{ table }, ...banks.map((bank) => ({ bank }))] };
}
