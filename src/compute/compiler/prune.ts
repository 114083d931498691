import { copyOf, type Node } from '../graph/node';

/**
 * Drops the nodes that no result needs, and merges those that compute the same thing.
 *
 * @returns the nodes that remain, each after its inputs, and the node that now stands for each result
 */
export function prune(wanted: Node[]): { nodes: Node[]; results: Node[] } {
  const numbers = new Map<Node, number>();
  const byMeaning = new Map<string, Node>();
  const replacements = new Map<Node, Node>();

  const keep = (node: Node) => {
    numbers.set(node, numbers.size);
    return node;
  };
  const merge = (node: Node): Node => {
    if (node.kind === 'fed') return keep(node);
    const inputs = node.inputs.map(visit);
    if (node.kind === 'shader') {
      // WebGPU refuses to bind one writable range twice.
      return keep({ ...node, inputs: inputs.map((x, i) => (inputs.indexOf(x) < i ? keep(copyOf(x)) : x)) });
    }
    const value = node.kind === 'number' ? String(node.value) : ''; // JSON has no infinities.
    const meaning = JSON.stringify({ ...node, value, inputs: inputs.map((input) => numbers.get(input)) });
    if (!byMeaning.has(meaning)) byMeaning.set(meaning, keep({ ...node, inputs }));
    return byMeaning.get(meaning)!;
  };
  const visit = (node: Node): Node => {
    if (!replacements.has(node)) replacements.set(node, merge(node));
    return replacements.get(node)!;
  };

  // A result that is a variable's old value must outlast the variable's update.
  const results = wanted.map((node) => visit(node.kind === 'fed' ? copyOf(node) : node));
  return { nodes: [...numbers.keys()], results };
}
