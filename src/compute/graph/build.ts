/** The few operations that every other is written in. Each works out its shape and computes nothing. */
import { backend_util, util } from '@tensorflow/tfjs';
import { runsOf, sizeOf, type Axis, type Operation, type Reduction, type Shader, type Value } from './node';

/** Longer reductions take two passes, so that many threads share the work. */
const ONE_PASS_LENGTH = 256;
const MOST_PARTIAL_RESULTS = 512;

export const make = (operation: Operation, shape: number[], inputs: Value[] = []): Value => ({
  node: { ...operation, size: sizeOf(shape), inputs: inputs.map(({ node }) => node) },
  shape,
});

export const fed = (shape: number[]): Value => make({ kind: 'fed' }, shape);

export const filled = (shape: number[], value: number): Value => make({ kind: 'number', value }, shape);

export const constant = (shape: number[], values: ArrayLike<number>): Value => {
  const floats = Float32Array.from(values);
  return floats.every((value) => value === floats[0])
    ? filled(shape, floats[0])
    : make({ kind: 'fed', values: floats }, shape);
};

export const shaded = (shader: Shader, shape: number[], inputs: Value[]): Value =>
  make({ kind: 'shader', shader }, shape, inputs);

export const reshape = ({ node }: Value, shape: number[]): Value => ({
  node,
  shape: util.inferFromImplicitShape(shape, node.size),
});

/** Applies a WGSL formula in $0, $1, … to inputs that broadcast against each other. */
export function map(formula: string, ...inputs: Value[]): Value {
  const shape = inputs.map((input) => input.shape).reduce(backend_util.assertAndGetBroadcastShape);
  const whole = inputs.map((input) => broadcast(input, shape));
  return make({ kind: 'map', formula, columns: shape.at(-1) ?? 1 }, shape, whole);
}

const axesOf = (shape: number[]): Axis[] => shape.map((length, i) => ({ length, stride: sizeOf(shape.slice(i + 1)) }));

function view(x: Value, axes: Axis[], offset = 0): Value {
  const shape = axes.map(({ length }) => length);
  if (x.node.kind === 'number') return filled(shape, x.node.value);
  // Axes that follow each other in memory count as one, which saves a division for each element.
  const merged: Axis[] = [];
  for (const { length, stride } of axes.filter(({ length }) => length !== 1)) {
    const outer = merged.at(-1)?.stride === length * stride ? merged.pop() : undefined;
    merged.push({ length: length * (outer?.length ?? 1), stride });
  }
  const unchanged = sizeOf(shape) === x.node.size && merged.every(({ stride }) => stride === 1);
  return unchanged ? reshape(x, shape) : make({ kind: 'view', axes: merged, offset }, shape, [x]);
}

export function broadcast(x: Value, shape: number[]): Value {
  const own = axesOf([...shape.slice(x.shape.length).fill(1), ...x.shape]);
  return view(
    x,
    shape.map((length, i) => (own[i].length === length ? own[i] : { length, stride: 0 })),
  );
}

export function slice(x: Value, begin: number[], shape: number[]): Value {
  const axes = axesOf(x.shape);
  const offset = axes.reduce((sum, { stride }, i) => sum + begin[i] * stride, 0);
  return view(
    x,
    axes.map(({ stride }, i) => ({ length: shape[i], stride })),
    offset,
  );
}

export const sliceAxis = (x: Value, axis: number, begin: number, length: number): Value =>
  slice(x, x.shape.map(() => 0).with(axis, begin), x.shape.with(axis, length));

export function transpose(x: Value, order: number[]): Value {
  const axes = axesOf(x.shape);
  return view(
    x,
    order.map((axis) => axes[axis]),
  );
}

export function join(all: Value[], axis: number): Value {
  const pieces = all.filter(({ node }) => node.size > 0);
  if (pieces.length === 1) return pieces[0];
  const lengths = pieces.map(({ shape }) => shape[axis]);
  const shape = all[0].shape.with(axis, util.sum(lengths));
  return make({ kind: 'join', lengths, inner: sizeOf(shape.slice(axis + 1)) }, shape, pieces);
}

export function padAxis(x: Value, axis: number, [before, after]: number[], value = 0): Value {
  const margin = (length: number) => filled(x.shape.with(axis, length), value);
  return join([margin(before), x, margin(after)], axis);
}

/** Pads axes with zeros to a multiple of four, for shaders that read `vec4f`. */
export const padToFours = (x: Value, ...axes: number[]): Value =>
  axes.reduce((padded, axis) => padAxis(padded, axis, [0, -x.shape[axis] & 3]), x);

/** Cuts the padding off the end of each axis. */
export const trim = (x: Value, shape: number[]): Value =>
  slice(
    x,
    shape.map(() => 0),
    shape,
  );

export function gather(x: Value, indices: Value, axis: number): Value {
  const operation = { kind: 'gather', length: x.shape[axis], inner: sizeOf(x.shape.slice(axis + 1)) } as const;
  return make(operation, x.shape.toSpliced(axis, 1, ...indices.shape), [x, indices]);
}

/** Reduces over `axes`, and keeps them with length 1. */
export function reduce(reduction: Reduction, x: Value, axes: number[]): Value {
  const shape = x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
  const reduced = axes.filter((axis) => x.shape[axis] > 1).sort((a, b) => a - b);
  if (reduced.length === 0) return x;
  const last = Math.max(...reduced);
  const kept = [...x.shape.keys()].filter((axis) => !reduced.includes(axis));
  const [before, after] = [kept.filter((axis) => axis < last), kept.filter((axis) => axis > last)];
  const [outer, length, inner] = [before, reduced, after].map((some) => sizeOf(some.map((axis) => x.shape[axis])));

  const pass = (input: Value, length: number, run: number) => {
    const walk = { outer, length, inner, run };
    return make({ kind: 'reduce', reduction, walk }, [outer, runsOf(walk), inner], [input]);
  };
  const run =
    length <= ONE_PASS_LENGTH ? length : Math.ceil(Math.max(Math.sqrt(length), length / MOST_PARTIAL_RESULTS));
  const partial = pass(transpose(x, [...before, ...reduced, ...after]), length, run);
  const runs = partial.shape[1];
  return reshape(runs > 1 ? pass(partial, runs, runs) : partial, shape);
}
