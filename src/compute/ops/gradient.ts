import * as tf from '@tensorflow/tfjs';

/** The same values, through which no gradient flows: "sg" in the papers. */
export function detach(x: tf.Tensor): tf.Tensor {
  tf.backend().incRef(x.dataId);
  return tf.engine().makeTensorFromTensorInfo(x);
}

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
