import * as tf from '@tensorflow/tfjs';

/** The same values, through which no gradient flows: "sg" in the papers. */
export const detach = (x: tf.Tensor): tf.Tensor => tf.engine().makeTensorFromTensorInfo(share(x));

function share(x: tf.Tensor): tf.TensorInfo {
  tf.backend().incRef(x.dataId);
  return x;
}
