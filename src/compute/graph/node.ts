/** The graph that a step is traced into. A node is a flat array of float32; truth values are 0 and 1. */

/** An array read as [outer, length, inner]. One thread walks `run` of its `length` rows. */
export interface Walk {
  outer: number;
  length: number;
  inner: number;
  run: number;
}

export interface Axis {
  length: number;
  stride: number;
}

export type Reduction = 'sum' | 'max' | 'min';

/** A hand-written shader. It binds its inputs in order, then its output, then `external`. */
export interface Shader {
  name: string;
  code: string;
  workgroups: [number, number, number];
  external?: GPUBuffer;
}

export type Operation =
  /** Filled from outside: an input, a variable, or `values` that never change. */
  | { kind: 'fed'; values?: Float32Array }
  /** The same number everywhere. */
  | { kind: 'number'; value: number }
  /** Element by element. `formula` is WGSL in which $0, $1, … are the inputs. `columns` is the last axis's length. */
  | { kind: 'map'; formula: string; columns: number }
  /** A slice, transpose or broadcast of its input. */
  | { kind: 'view'; axes: Axis[]; offset: number }
  /** Inputs of shape [outer, lengths[i], inner], joined along the middle axis. */
  | { kind: 'join'; lengths: number[]; inner: number }
  /** From an input [outer, length, inner], the middle indices that a second input lists. */
  | { kind: 'gather'; length: number; inner: number }
  /** One result for each run of the walk. */
  | { kind: 'reduce'; reduction: Reduction; walk: Walk }
  /** Matrices [rows, depth] times matrices [depth, columns], either of which may be stored transposed. */
  | { kind: 'product'; rows: number; depth: number; columns: number; transposeA: boolean; transposeB: boolean }
  | { kind: 'shader'; shader: Shader };

export type Node = Operation & { size: number; inputs: Node[] };

/** A node seen as a tensor. Reshaping makes no node. */
export interface Value {
  node: Node;
  shape: number[];
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);

/** Whether the node needs its inputs in memory, so that nothing can be fused into it. */
export const isOpaque = ({ kind }: Node): boolean => kind === 'shader' || kind === 'product';

export const runsOf = ({ length, run }: Walk): number => Math.ceil(length / run);

export const copyOf = (node: Node): Node => ({
  kind: 'map',
  formula: '$0',
  columns: 1,
  size: node.size,
  inputs: [node],
});
