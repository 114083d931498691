import type * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from '../kernels/table';
import { withGradient } from './gradient';

/** Doubles the rows and columns of [batch, rows, columns, channels] by repeating each cell. */
export const upsample = (x: tf.Tensor): tf.Tensor =>
  withGradient([x], () => ({
    value: run(KERNELS.repeatCells, [x], undefined),
    gradient: (dy) => [run(KERNELS.sumBlocks, [dy], undefined)],
  }));
