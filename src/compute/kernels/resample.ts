/** Doubling the rows and columns of [batch, rows, columns, channels], and its gradient. */
import * as tf from '@tensorflow/tfjs';
import { broadcast, reduce, reshape } from '../graph/build';
import type { GpuKernel } from './kernel';

export const repeatCells: GpuKernel<void> = {
  plain: ([x]) => tf.image.resizeNearestNeighbor(x as tf.Tensor4D, [2 * x.shape[1]!, 2 * x.shape[2]!]),
  webgpu([x]) {
    const [batch, rows, columns, channels] = x.shape;
    const blocks = broadcast(reshape(x, [batch * rows, 1, columns, 1, channels]), [
      batch * rows,
      2,
      columns,
      2,
      channels,
    ]);
    return reshape(blocks, [batch, 2 * rows, 2 * columns, channels]);
  },
};

export const sumBlocks: GpuKernel<void> = {
  plain: ([x]) => tf.avgPool(x as tf.Tensor4D, 2, 2, 'valid').mul(4),
  webgpu([x]) {
    const [batch, rows, columns, channels] = x.shape;
    const sums = reduce('sum', reshape(x, [-1, 2, columns / 2, 2, channels]), [1, 3]);
    return reshape(sums, [batch, rows / 2, columns / 2, channels]);
  },
};
