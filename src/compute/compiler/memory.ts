/** Gives every stored node a place, once. Nodes that are never needed at the same time share memory. */
import type { Node } from '../graph/node';
import type { Task } from './fuse';

/** WebGPU binds a buffer only at multiples of 256 bytes. */
const ALIGNMENT = 64;

/** Counted in floats. A bank is one GPU buffer: with a few large ones, a shader may read any number of nodes. */
export interface Place {
  bank: number;
  offset: number;
  size: number;
}

interface Lifetime {
  /** Levels count down, so `born` is the larger. */
  born: number;
  dies: number;
}

export interface Layout {
  places: Map<Node, Place>;
  bankSizes: number[];
}

/** `lasting` nodes keep their places from run to run. No bank grows past `bankLimit` floats. */
export function planMemory(tasks: Task[], lasting: Node[], bankLimit: number): Layout {
  const places = new Map<Node, Place>();
  const banks: (Lifetime & { offset: number; end: number })[][] = [];
  for (const [node, life] of [...lifetimes(tasks, lasting)].sort(([a], [b]) => b.size - a.size)) {
    const room = Math.ceil(node.size / ALIGNMENT) * ALIGNMENT;
    if (room > bankLimit) throw new Error(`A tensor of ${node.size} numbers is too large for this GPU`);
    for (let bank = 0; !places.has(node); bank++) {
      const tenants = (banks[bank] ??= []);
      const rivals = tenants.filter(({ born, dies }) => born >= life.dies && life.born >= dies);
      let offset = 0;
      for (const rival of rivals.sort((a, b) => a.offset - b.offset)) {
        if (offset + room > rival.offset) offset = Math.max(offset, rival.end);
      }
      if (offset + room > bankLimit) continue;
      tenants.push({ ...life, offset, end: offset + room });
      places.set(node, { bank, offset, size: node.size });
    }
  }
  return { places, bankSizes: banks.map((tenants) => Math.max(...tenants.map(({ end }) => end))) };
}

function lifetimes(tasks: Task[], lasting: Node[]): Map<Node, Lifetime> {
  const lives = new Map<Node, Lifetime>();
  for (const { stores, level } of tasks) for (const node of stores) lives.set(node, { born: level, dies: level });
  for (const node of lasting) lives.set(node, { born: Infinity, dies: -Infinity });
  for (const { stores, level } of tasks) {
    const reached = new Set(stores);
    for (const node of reached) {
      for (const input of node.inputs) {
        const life = lives.get(input);
        if (life) life.dies = Math.min(life.dies, level);
        else reached.add(input);
      }
    }
  }
  return lives;
}
