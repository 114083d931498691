/**
 * Decides which nodes are stored, and which are worked out inside the loops that read them. It goes from the results
 * back to the inputs and puts every loop as late as it can, which gathers the updates of all weights into one level.
 */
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
  const stored = new Set([...results, ...nodes.flatMap((node) => (isOpaque(node) ? node.inputs : []))]);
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

function cheapNodes(nodes: Node[], stored: Set<Node>): Set<Node> {
  const costs = new Map<Node, number>();
  const cheap = new Set<Node>();
  for (const node of nodes) {
    const free = node.kind === 'number' || node.kind === 'view';
    const loaded = stored.has(node) || node.kind === 'fed' || node.kind === 'reduce' || isOpaque(node);
    const cost = loaded ? 1 : node.inputs.reduce((sum, input) => sum + costs.get(input)!, free ? 0 : 1);
    const perChannel = node.kind === 'map' && node.columns === node.size;
    costs.set(node, node.kind === 'view' && node.axes[0]?.stride === 0 && node.axes.length <= 2 ? 1 : cost);
    if (free || cost <= (perChannel ? CHEAP_PER_CHANNEL : CHEAP)) cheap.add(node);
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
