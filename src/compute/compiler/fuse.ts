/**
 * Decides which nodes are stored, and which are worked out inside the loops that read them. It goes from the results
 * back to the inputs and puts every loop as late as it can, which gathers the updates of all weights into one level.
 */
import { sum } from 'd3-array';
import { isOpaque, type Node, type Walk } from '../graph/node';

/** One pass over an array, which stores several nodes; or one opaque node. */
export interface Task {
  /** Tasks of one level need nothing from each other. The highest level runs first. */
  level: number;
  stores: Node[];
  /** Set when the task reduces. */
  walk?: Walk;
}

/** `aligned` says that the task reads element i of the node only while it is at element i itself. */
interface Read {
  task: Task;
  aligned: boolean;
}

/** Up to this many loads and operations, working a node out again is cheaper than storing it. */
const CHEAP = 6;
/** The same for one number per channel, which a loop over pixels works out once, ahead of the loop. */
const CHEAP_PER_CHANNEL = 32;

export function fuse(nodes: Node[], results: Node[]): Task[] {
  const stored = new Set([...results, ...nodes.flatMap(storedInputs)]);
  const cheap = cheapNodes(nodes, stored);
  const reads = new Map(nodes.map((node): [Node, Read[]] => [node, []]));
  const tasks = new Tasks();

  /** The tasks that will work the node out. */
  const place = (node: Node, readers: Read[]): Read[] => {
    const level = readers.reduce((highest, { task }) => Math.max(highest, task.level), -1);
    const first = readers.filter(({ task }) => task.level === level);
    const ownTask = (walk?: Walk) => [{ task: tasks.add({ level: level + 1, stores: [node], walk }), aligned: true }];
    if (node.kind === 'fed') return [];
    if (isOpaque(node)) return ownTask();
    if (node.kind === 'reduce') return ownTask(node.walk);
    const fitsFirst = first.length === 1 && first[0].aligned;
    if (!stored.has(node) && (cheap.has(node) || (fitsFirst && readers.length === 1))) return readers;
    if (!fitsFirst) return ownTask();
    first[0].task.stores.push(node);
    return first;
  };

  for (const node of nodes.toReversed()) {
    if (node.kind !== 'number' && node.kind !== 'view') tasks.mergeReaders(reads.get(node)!);
    const keepsAlignment = node.kind === 'map' || node.kind === 'reduce';
    for (const { task, aligned } of place(node, tasks.distinct(reads.get(node)!))) {
      for (const input of node.inputs) reads.get(input)!.push({ task, aligned: aligned && keepsAlignment });
    }
  }
  return tasks.all();
}

/**
 * A node that is worked out twice may be rounded in two ways, as drivers fuse products into sums where they like. So
 * what is compared with its own maximum, or spread out to be compared with itself, is stored.
 */
function storedInputs(node: Node): Node[] {
  if (isOpaque(node)) return node.inputs;
  const picksOne = node.kind === 'reduce' && node.reduction !== 'sum';
  const spreads = node.kind === 'view' && node.size > node.inputs[0].size;
  if (!picksOne && !spreads) return [];
  let [source] = node.inputs;
  while (source.kind === 'view') [source] = source.inputs;
  return source.kind === 'map' && (picksOne || !isPerChannel(source)) ? [source] : [];
}

const isPerChannel = (node: Node) => node.kind === 'map' && node.columns === node.size;

function cheapNodes(nodes: Node[], stored: Set<Node>): Set<Node> {
  const costs = new Map<Node, number>();
  const cheap = new Set<Node>();
  for (const node of nodes) {
    const free = node.kind === 'number' || node.kind === 'view';
    const loaded = stored.has(node) || node.kind === 'fed' || node.kind === 'reduce' || isOpaque(node);
    const sameInEveryRow = node.kind === 'view' && node.axes[0]?.stride === 0 && node.axes.length <= 2;
    const cost = loaded || sameInEveryRow ? 1 : sum(node.inputs, (input) => costs.get(input)) + Number(!free);
    costs.set(node, cost);
    if (free || cost <= (isPerChannel(node) ? CHEAP_PER_CHANNEL : CHEAP)) cheap.add(node);
  }
  return cheap;
}

/** The tasks so far, and which have been merged into which. */
class Tasks {
  private readonly live = new Set<Task>();
  private readonly mergedInto = new Map<Task, Task>();

  add(task: Task): Task {
    this.live.add(task);
    return task;
  }

  all(): Task[] {
    return [...this.live];
  }

  distinct(reads: Read[]): Read[] {
    const aligned = new Map<Task, boolean>();
    for (const read of reads) {
      let { task } = read;
      while (this.mergedInto.has(task)) task = this.mergedInto.get(task)!;
      aligned.set(task, read.aligned && (aligned.get(task) ?? true));
    }
    return [...aligned].map(([task, aligned]) => ({ task, aligned }));
  }

  /** Tasks of one level that pass over the same node become one, unless they reduce it along different axes. */
  mergeReaders(reads: Read[]): void {
    const hosts: Task[] = [];
    for (const { task } of this.distinct(reads.filter(({ aligned }) => aligned))) {
      const host = hosts.find((other) => other.level === task.level && walkAlike(other.walk, task.walk));
      if (!host) {
        hosts.push(task);
        continue;
      }
      host.stores.push(...task.stores);
      host.walk ??= task.walk;
      this.mergedInto.set(task, host);
      this.live.delete(task);
    }
  }
}

const walkAlike = (a?: Walk, b?: Walk) => !a || !b || (a.length === b.length && a.inner === b.inner && a.run === b.run);
