/** What each TensorFlow.js kernel that a step may use becomes in the graph. */
import * as tf from '@tensorflow/tfjs';
import { multiplyMatrices } from '../kernels/matrix-product';
import type { Variant } from '../webgpu/variants';
import { broadcast, constant, filled, gather, join, map, padAxis, reduce, reshape } from './build';
import { slice, sliceAxis, transpose } from './build';
import { FORMULAS } from './formulas';
import type { Reduction, Value } from './node';

export interface Lowering {
  /** The attributes' type differs from kernel to kernel. */
  (inputs: Value[], attributes: never, variant: Variant): Value | Value[];
}

const number = (value: number) => filled([], value);
const upTo = (length: number) => Array.from({ length }, (_, i) => i);
const axesIn = (x: Value, axes?: number | number[]) => tf.util.parseAxisParam(axes ?? upTo(x.shape.length), x.shape);
const isAll = ({ node }: Value, value: number) => node.kind === 'number' && node.value === value;

/** Autodiff multiplies by ones and adds zeros wherever it broadcasts. */
const skipping =
  (neutral: number, formula: string) =>
  ([a, b]: Value[]) => {
    const result = map(formula, a, b);
    return isAll(a, neutral) ? broadcast(b, result.shape) : isAll(b, neutral) ? broadcast(a, result.shape) : result;
  };
const add = skipping(0, FORMULAS.Add);

function reduceAs(reduction: Reduction, x: Value, axis: number | number[], keepDims: boolean): Value {
  const axes = axesIn(x, axis);
  const result = reduce(reduction, x, axes);
  const without = x.shape.filter((_, i) => !axes.includes(i));
  return keepDims ? result : reshape(result, without);
}

function split(x: Value, axis: number, lengths: number[]): Value[] {
  return lengths.map((length, i) => sliceAxis(x, axis, tf.util.sum(lengths.slice(0, i)), length));
}

const expand = ({ node, shape }: Value, axis: number): Value => ({
  node,
  shape: shape.toSpliced(axis < 0 ? shape.length + 1 + axis : axis, 0, 1),
});

const elementwise = Object.entries(FORMULAS).map(([name, formula]): [string, Lowering] => [
  name,
  (inputs) => map(formula, ...inputs),
]);

export const LOWERINGS: Record<string, Lowering> = {
  ...Object.fromEntries(elementwise),
  Add: add,
  AddN: (inputs) => inputs.reduce((sum, x) => add([sum, x])),
  Multiply: skipping(1, FORMULAS.Multiply),
  Cast: ([x], { dtype }: tf.CastAttrs) =>
    dtype === 'float32' ? x : map(dtype === 'bool' ? 'f32($0 != 0.0)' : 'trunc($0)', x),
  ClipByValue: ([x], { clipValueMin, clipValueMax }: tf.ClipByValueAttrs) =>
    map('clamp($0, $1, $2)', x, number(clipValueMin), number(clipValueMax)),
  Step: ([x], { alpha }: tf.StepAttrs) => map('select($1, 1.0, $0 > 0.0)', x, number(alpha)),

  Fill: (_, { shape, value }: tf.FillAttrs) => filled(shape, Number(value)),
  OnesLike: ([x]) => filled(x.shape, 1),
  ZerosLike: ([x]) => filled(x.shape, 0),
  Range: (_, { start, stop, step }: tf.RangeAttrs) => {
    const values = upTo(Math.ceil((stop - start) / step)).map((i) => start + i * step);
    return constant([values.length], values);
  },
  OneHot: ([x], { depth, onValue, offValue }: tf.OneHotAttrs) =>
    map('select($3, $2, $0 == $1)', expand(x, -1), constant([depth], upTo(depth)), number(onValue), number(offValue)),

  Identity: ([x]) => x,
  Reshape: ([x], { shape }: tf.ReshapeAttrs) => reshape(x, shape),
  ExpandDims: ([x], { dim }: tf.ExpandDimsAttrs) => expand(x, dim),
  Transpose: ([x], { perm }: tf.TransposeAttrs) => transpose(x, perm),
  Slice: ([x], { begin, size }: tf.SliceAttrs) => {
    const [from, shape] = tf.slice_util.parseSliceParams(x as unknown as tf.TensorInfo, begin, size);
    tf.slice_util.assertParamsValid(x as unknown as tf.TensorInfo, from, shape);
    return slice(x, from, shape);
  },
  SplitV: ([x], { axis, numOrSizeSplits }: tf.SplitVAttrs) => {
    const [along] = axesIn(x, axis);
    return split(x, along, tf.backend_util.prepareSplitSize(x as unknown as tf.TensorInfo, numOrSizeSplits, along));
  },
  Unpack: ([x], { axis }: tf.UnpackAttrs) => {
    const [along] = axesIn(x, axis);
    return upTo(x.shape[along]).map((i) => reshape(sliceAxis(x, along, i, 1), x.shape.toSpliced(along, 1)));
  },
  Concat: (inputs, { axis }: tf.ConcatAttrs) => join(inputs, axesIn(inputs[0], axis)[0]),
  Pack: (inputs, { axis }: tf.PackAttrs) => {
    const pieces = inputs.map((x) => expand(x, axis));
    return join(pieces, axesIn(pieces[0], axis)[0]);
  },
  PadV2: ([x], { paddings, constantValue }: tf.PadV2Attrs) =>
    paddings.reduce((padded, margins, axis) => padAxis(padded, axis, margins, constantValue), x),
  Tile: ([x], { reps }: tf.TileAttrs) => {
    const spaced = reshape(
      x,
      x.shape.flatMap((length) => [1, length]),
    );
    const repeated = broadcast(
      spaced,
      x.shape.flatMap((length, i) => [reps[i], length]),
    );
    return reshape(
      repeated,
      x.shape.map((length, i) => reps[i] * length),
    );
  },
  Reverse: ([x], { dims }: tf.ReverseAttrs) =>
    axesIn(x, dims).reduce((y, axis) => gather(y, constant([x.shape[axis]], upTo(x.shape[axis]).reverse()), axis), x),
  GatherV2: ([x, indices], { axis, batchDims }: tf.GatherV2Attrs) => {
    if (batchDims) throw new Error('A step cannot gather with batch dimensions');
    return gather(x, indices, axesIn(x, axis)[0]);
  },

  Sum: ([x], { axis, keepDims }: tf.SumAttrs) => reduceAs('sum', x, axis, keepDims),
  Min: ([x], { axis, keepDims }: tf.MinAttrs) => reduceAs('min', x, axis, keepDims),
  Max: ([x], { reductionIndices, keepDims }: tf.MaxAttrs) => reduceAs('max', x, reductionIndices, keepDims),
  Mean: ([x], { axis, keepDims }: tf.MeanAttrs) => {
    const sum = reduceAs('sum', x, axis, keepDims);
    return map(FORMULAS.Multiply, sum, number(sum.node.size / x.node.size));
  },
  Softmax: ([x], { dim }: tf.SoftmaxAttrs) => {
    const powers = map('exp($0 - $1)', x, reduceAs('max', x, dim, true));
    return map(FORMULAS.RealDiv, powers, reduceAs('sum', powers, dim, true));
  },
  BatchMatMul: ([a, b], attributes: tf.BatchMatMulAttrs, variant) => multiplyMatrices(a, b, attributes, variant),
};

const TRUTH_VALUED = /^(Equal|NotEqual|Greater|Less|Logical)/;

/** The type that TensorFlow.js expects of a kernel's result. In the graph, everything is float32. */
export function resultType(kernel: string, inputs: tf.TensorInfo[], attributes?: { dtype?: tf.DataType }): tf.DataType {
  if (TRUTH_VALUED.test(kernel)) return 'bool';
  return attributes?.dtype ?? inputs[kernel === 'Select' ? 1 : 0].dtype;
}
