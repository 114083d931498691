import * as tf from '@tensorflow/tfjs';
import { groups, sum } from 'd3-array';
import { orthogonalise, orthogonalisingFlop } from './orthogonalise';

const MOMENTUM = 0.9;
const SQUARE_MOMENTUM = 0.99;

/** The two numbers that `Optimiser.minimise` takes as `rates`, for a step counted from 0. */
export function adamRates(step: number, learningRate: number, weightDecay: number): Float32Array {
  const unbias = Math.sqrt(1 - SQUARE_MOMENTUM ** (step + 1)) / (1 - MOMENTUM ** (step + 1));
  return Float32Array.of(learningRate * unbias, 1 - learningRate * weightDecay);
}

/** The root mean square of Muon's step, in learning rates. Adam's own is about 0.2. */
const MUON_STEP = 0.3;

const asMatrix = ({ shape, size }: tf.Tensor): [number, number] => [
  size / shape[shape.length - 1],
  shape[shape.length - 1],
];

/**
 * Muon (Jordan et al., 2024) for the `hidden` filters, and AdamW (Loshchilov and Hutter, 2019) for the other weights.
 * Muon steps equally far in every direction of a filter, and so needs far fewer steps. Vectors do not decay.
 */
export class Optimiser {
  /** A checkpoint holds these. */
  readonly moments: tf.Variable[] = [];
  private readonly adam: { weight: tf.Variable; mean: tf.Variable; square: tf.Variable }[];
  private readonly muon: { weight: tf.Variable; mean: tf.Variable }[];

  /** Each of `hidden` is among `weights`, and has no fewer inputs than outputs. `constrain` alters a gradient before use. */
  constructor(
    private readonly weights: readonly tf.Variable[],
    hidden: readonly tf.Variable[] = [],
    private readonly constrain = (_: tf.Variable, gradient: tf.Tensor) => gradient,
  ) {
    const momentOf = ({ shape }: tf.Tensor) => {
      const moment = tf.tidy(() => tf.variable(tf.zeros(shape), false));
      this.moments.push(moment);
      return moment;
    };
    this.muon = hidden.map((weight) => ({ weight, mean: momentOf(weight) }));
    this.adam = weights
      .filter((weight) => !hidden.includes(weight))
      .map((weight) => ({ weight, mean: momentOf(weight), square: momentOf(weight) }));
  }

  /** The arithmetic of one update. */
  get flop(): number {
    return sum(this.muon, ({ weight }) => orthogonalisingFlop(...asMatrix(weight)));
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
    const move = (weight: tf.Variable, direction: tf.Tensor) =>
      weight.assign((weight.rank > 1 ? weight.mul(shrink) : weight).sub(direction.mul(stepSize)));
    const moving = ({ weight }: { weight: tf.Variable }) => Boolean(grads[weight.name]);
    for (const weight of this.weights) grads[weight.name] &&= this.constrain(weight, grads[weight.name]);

    for (const { weight, mean, square } of this.adam.filter(moving)) {
      mean.assign(blend(mean, grads[weight.name], 1 - MOMENTUM));
      square.assign(blend(square, grads[weight.name].square(), 1 - SQUARE_MOMENTUM));
      move(weight, mean.div(square.sqrt().add(1e-8)));
    }
    for (const [, alike] of groups(this.muon.filter(moving), ({ weight }) => asMatrix(weight)[1])) {
      const nesterov = alike.map(({ weight, mean }) => {
        mean.assign(blend(mean, grads[weight.name], 1 - MOMENTUM));
        return blend(mean, grads[weight.name], 1 - MOMENTUM).reshape(asMatrix(weight));
      });
      orthogonalise(nesterov).forEach((direction, i) => {
        const { weight } = alike[i];
        move(weight, direction.reshape(weight.shape).mul(MUON_STEP * Math.sqrt(direction.shape[0])));
      });
    }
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
