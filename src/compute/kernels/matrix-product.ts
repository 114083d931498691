import type { BatchMatMulAttrs } from '@tensorflow/tfjs';
import { map, reduce, reshape, transpose } from '../graph/build';
import type { Value } from '../graph/node';
import type { Variant } from '../webgpu/variants';
import { convolution, filterGradient, inputGradient } from './convolution';
import { largestDivisor } from './wgsl';

/** Below this many multiplications, a shader of its own costs more to compile and dispatch than it saves. */
const SMALL_PRODUCT = 1 << 14;

const swapLastTwo = (x: Value) =>
  transpose(x, [...x.shape.keys()].toSpliced(-2, 2, x.shape.length - 1, x.shape.length - 2));

/** A product of two matrices is a 1×1 convolution, and with either one transposed it is one of its gradients. */
export function multiplyMatrices(
  a: Value,
  b: Value,
  { transposeA, transposeB }: BatchMatMulAttrs,
  variant: Variant,
): Value {
  const [left, right] = [transposeA ? swapLastTwo(a) : a, transposeB ? swapLastTwo(b) : b];
  const [[m, k], [inner, n]] = [left.shape.slice(-2), right.shape.slice(-2)];
  if (k !== inner) throw new Error(`Matrices of ${m}×${k} and ${inner}×${n} cannot be multiplied`);
  if (a.shape.length > 2 || b.shape.length > 2 || m * k * n < SMALL_PRODUCT) return sumProducts(left, right);

  const image = ({ node, shape: [pixels, channels] }: Value) => {
    const columns = largestDivisor(pixels, 64);
    return { node, shape: [1, pixels / columns, columns, channels] };
  };
  const filter = (x: Value) => reshape(x, [1, 1, ...x.shape]);
  const layer = (input: number[], outputs: number) => ({ input, filter: [1, 1, input[3], outputs], stride: 1 });
  const x = image(a);
  const product = transposeA
    ? filterGradient.webgpu([x, image(right)], layer(x.shape, n), variant)
    : transposeB
      ? inputGradient.webgpu([x, filter(b)], layer(x.shape.with(3, n), k), variant)
      : convolution.webgpu([x, filter(b)], layer(x.shape, n), variant);
  return reshape(product, [m, n]);
}

function sumProducts(left: Value, right: Value): Value {
  const products = map('$0 * $1', reshape(left, [...left.shape, 1]), reshape(right, right.shape.toSpliced(-2, 0, 1)));
  return reshape(reduce('sum', products, [products.shape.length - 2]), products.shape.toSpliced(-2, 1));
}
