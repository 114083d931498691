import * as tf from '@tensorflow/tfjs';

interface Differentiable {
  value: tf.Tensor;
  /** Every tensor that `gradient` reads. All others are disposed before it runs. */
  saved?: tf.Tensor[];
  /** One gradient for each of the inputs. */
  gradient: (dy: tf.Tensor, saved: tf.Tensor[]) => tf.Tensor[];
}

/** Gives a value an explicit gradient with respect to `inputs`, and none with respect to anything else it reads. */
export function withGradient(inputs: tf.Tensor[], forward: () => Differentiable): tf.Tensor {
  return tf.customGrad((...args) => {
    const { value, saved = [], gradient } = forward();
    (args.at(-1) as tf.GradSaveFunc)(saved);
    return { value, gradFunc: gradient };
  })(...inputs);
}

/** Hides a computation from autodiff, which then keeps none of its tensors. */
export const withoutGradient = (forward: () => tf.Tensor): tf.Tensor =>
  withGradient([], () => ({ value: forward(), gradient: () => [] }));

/** The same values, through which no gradient flows: "sg" in the papers. */
export const detach = (x: tf.Tensor): tf.Tensor => withoutGradient(() => x.clone());
