import { backend_util, type BatchMatMulAttrs } from '@tensorflow/tfjs';
import { broadcast, make, reshape, transpose } from '../graph/build';
import type { Value } from '../graph/node';
import type { Variant } from '../webgpu/variants';
import { convolution, filterGradient, inputGradient } from './convolution';
import { largestDivisor } from './wgsl';

/** Up to this many multiplications, a shader of its own costs more to compile and dispatch than it saves. */
const SMALL_PRODUCT = 1 << 23;
/** Longer sums are shared among threads, as a filter's gradient is. */
const SHORT_SUM = 1024;

export function multiplyMatrices(a: Value, b: Value, attributes: BatchMatMulAttrs, variant: Variant): Value {
  const { transposeA, transposeB } = attributes;
  const [rows, depth] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
  const [inner, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
  if (depth !== inner) throw new Error(`Matrices of ${rows}×${depth} and ${inner}×${columns} cannot be multiplied`);
  const batch = backend_util.assertAndGetBroadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
  if (batch.length === 0 && (rows * depth * columns > SMALL_PRODUCT || depth > SHORT_SUM)) {
    return reshape(asConvolution(a, b, columns, attributes, variant), [rows, columns]);
  }
  const inputs = [a, b].map((x) => broadcast(x, [...batch, ...x.shape.slice(-2)]));
  return make({ kind: 'product', rows, depth, columns, transposeA, transposeB }, [...batch, rows, columns], inputs);
}

/** A product of two matrices is a 1×1 convolution, and with either one transposed it is one of its gradients. */
function asConvolution(
  a: Value,
  b: Value,
  columns: number,
  { transposeA, transposeB }: BatchMatMulAttrs,
  variant: Variant,
): Value {
  const image = ({ node, shape: [pixels, channels] }: Value) => {
    const across = largestDivisor(pixels, 64);
    return { node, shape: [1, pixels / across, across, channels] };
  };
  const layer = (input: number[], outputs: number) => ({ input, filter: [1, 1, input[3], outputs], stride: 1 });
  const [x, filter] = [image(a), reshape(b, [1, 1, ...b.shape])];
  if (transposeA)
    return filterGradient.webgpu([x, image(transposeB ? transpose(b, [1, 0]) : b)], layer(x.shape, columns), variant);
  if (transposeB) return inputGradient.webgpu([x, filter], layer(x.shape.with(3, columns), a.shape[1]), variant);
  return convolution.webgpu([x, filter], layer(x.shape, columns), variant);
}
