import * as tf from '@tensorflow/tfjs';

const MOMENTUM = 0.9;
const SQUARE_MOMENTUM = 0.99;

/** The two numbers that `AdamW.minimise` takes as `rates`, for a step counted from 0. */
export function adamRates(step: number, learningRate: number, weightDecay: number): Float32Array {
  const unbias = Math.sqrt(1 - SQUARE_MOMENTUM ** (step + 1)) / (1 - MOMENTUM ** (step + 1));
  return Float32Array.of(learningRate * unbias, 1 - learningRate * weightDecay);
}

/** AdamW (Loshchilov and Hutter, 2019). Vectors, which are biases and gains, do not decay. */
export class AdamW {
  /** Two per weight. A checkpoint holds them. */
  readonly moments: tf.Variable[];

  constructor(private readonly weights: readonly tf.Variable[]) {
    this.moments = tf.tidy(() => weights.flatMap(({ shape }) => [0, 1].map(() => tf.variable(tf.zeros(shape), false))));
  }

  /** One update, inside a step, down the gradient of `total`. Weights that it does not depend on are left alone. */
  minimise<Out extends { total: tf.Tensor }>(rates: tf.Tensor, objective: () => Out): Out {
    let kept: Record<string, tf.Tensor> = {};
    const { grads } = tf.variableGrads(() => {
      const outputs = objective();
      kept = Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tf.keep(tensor.clone())]));
      return outputs.total.asScalar();
    }, [...this.weights]);
    const [stepSize, shrink] = tf.unstack(rates);
    this.weights.forEach((weight, i) => {
      const gradient = grads[weight.name] as tf.Tensor | undefined;
      if (!gradient) return;
      const [mean, square] = this.moments.slice(2 * i);
      mean.assign(blend(mean, gradient, 1 - MOMENTUM));
      square.assign(blend(square, gradient.square(), 1 - SQUARE_MOMENTUM));
      const move = mean.div(square.sqrt().add(1e-8)).mul(stepSize);
      weight.assign((weight.rank > 1 ? weight.mul(shrink) : weight).sub(move));
    });
    const outputs = Object.fromEntries(Object.entries(kept).map(([name, tensor]) => [name, tensor.clone()]));
    tf.dispose(kept);
    return outputs as unknown as Out;
  }

  dispose(): void {
    tf.dispose(this.moments);
  }
}

const blend = (old: tf.Tensor, next: tf.Tensor, share: tf.Tensor | number) => old.add(next.sub(old).mul(share));

/** Moves each average `share` of the way to its value, inside a step: an EMA teacher, or batch norm's statistics. */
export function follow(
  averages: readonly tf.Variable[],
  values: readonly tf.Tensor[],
  share: tf.Tensor | number,
): void {
  averages.forEach((average, i) => average.assign(blend(average, values[i], share)));
}
