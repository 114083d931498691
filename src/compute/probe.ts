/** One training step of one layer, by which kernels and backends are checked and compared on the user's machine. */
import * as tf from '@tensorflow/tfjs';
import { sizeOf } from './graph/node';
import { batchNormRelu } from './ops/batch-norm';
import { convolve } from './ops/convolution';
import { compileStep } from './step';

const SIDE = 16;
const CHANNELS = 64;
/** The choice is kept for good, so it rests on the best of many timings, which a busy moment cannot spoil. */
const MILLISECONDS = 400;
const FEWEST_TIMINGS = 4;

const noise = (shape: number[]) =>
  Float32Array.from({ length: sizeOf(shape) }, (_, i) => ((i * 7919) % 1013) / 506 - 1);
const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Milliseconds for a step on the current backend; infinite if its results are wrong. A CPU gets a smaller batch. */
export async function probe(software: boolean): Promise<number> {
  const shapes = { x: [software ? 2 : 32, SIDE, SIDE, CHANNELS], filter: [3, 3, CHANNELS, CHANNELS] };
  const inputs = { x: noise(shapes.x), filter: noise(shapes.filter) };
  const step = compileStep(shapes, ({ x, filter }) => {
    const { value: y, grads } = tf.valueAndGrads((x, filter) => convolve(x, filter, 1))([x, filter], x);
    const gain = tf.ones([CHANNELS]);
    return { y, dx: grads[0], dFilter: grads[1], normalised: tf.grad((y) => batchNormRelu(y, gain, gain).y)(y, x) };
  });
  try {
    await step.prepare();
    if (!isRight(inputs, await step.run(inputs, ['y', 'dx', 'dFilter']))) return Infinity;
    // Waiting for a GPU takes longer than one step, so it gets several at a time.
    const queued = software ? 1 : 8;
    let best = Infinity;
    const end = performance.now() + (software ? MILLISECONDS : MILLISECONDS / 4);
    for (let i = 0; i < FEWEST_TIMINGS || performance.now() < end; i++) {
      const start = performance.now();
      await Promise.all(Array.from({ length: queued }, () => step.run(inputs, [])));
      best = Math.min(best, (performance.now() - start) / queued);
    }
    return best;
  } finally {
    step.dispose();
  }
}

/** Checks one pixel against a loop. Convolution is linear, so with dy = x, y·dy = x·dx = filter·dFilter checks the rest. */
function isRight(
  { x, filter }: Record<string, Float32Array>,
  { y, dx, dFilter }: Record<string, Float32Array>,
): boolean {
  const corner = new Float32Array(CHANNELS);
  for (let i = 0; i < filter.length; i++) {
    const [tap, input] = [Math.floor(i / CHANNELS ** 2), Math.floor(i / CHANNELS) % CHANNELS];
    const [row, column] = [Math.floor(tap / 3) - 1, (tap % 3) - 1];
    if (row >= 0 && column >= 0) corner[i % CHANNELS] += filter[i] * x[(row * SIDE + column) * CHANNELS + input];
  }
  const tolerance = 1e-4 * Math.sqrt(dot(y, y) * dot(x, x));
  return (
    corner.every((value, i) => Math.abs(value - y[i]) < 0.01) &&
    [dot(x, dx), dot(filter, dFilter)].every((product) => Math.abs(product - dot(y, x)) < tolerance)
  );
}
