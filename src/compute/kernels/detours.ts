/** Stock kernels that are slow on a CPU backend, rewritten in terms of that backend's fast ones. */
import * as tf from '@tensorflow/tfjs';

/** Gives nothing where the stock kernel is to run. The attributes' type differs from kernel to kernel. */
type Detour = (inputs: Record<string, tf.Tensor>, attributes: never) => tf.Tensor | tf.Tensor[] | undefined;

const DETOURS: Record<'wasm' | 'tensorflow', Record<string, Detour>> = {
  wasm: {
    // Only one product of two matrices as they stand reaches XNNPACK.
    BatchMatMul({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) {
      if (a.rank === 3 && b.rank === 3 && a.shape[0] === b.shape[0]) {
        const rights = tf.unstack(b);
        return tf.stack(tf.unstack(a).map((left, i) => tf.matMul(left, rights[i], transposeA, transposeB)));
      }
      if (a.rank > 2 || b.rank > 2 || !(transposeA || transposeB)) return undefined;
      return tf.matMul(transposeA ? a.transpose() : a, transposeB ? b.transpose() : b);
    },
    // Above rank 4, a slice is copied number by number.
    Unpack({ value }, { axis }: tf.UnpackAttrs) {
      if (value.rank <= 4) return undefined;
      const outer = tf.util.sizeFromShape(value.shape.slice(0, axis));
      const pieces = tf.unstack(value.reshape([outer, value.shape.at(axis)!, -1]), 1);
      return pieces.map((piece) => piece.reshape(value.shape.toSpliced(axis, 1)));
    },
  },
  tensorflow: {
    // ReLU's gradient. The stock kernel makes six passes, one of them in JavaScript.
    Step: ({ x }, { alpha }: tf.StepAttrs) => (alpha === 0 ? x.relu().sign() : undefined),
    // The stock kernel leaves out an attribute that a graph needs.
    ExpandDims: ({ input }, { dim }: tf.ExpandDimsAttrs) =>
      input.reshape(input.shape.toSpliced(dim < 0 ? input.rank + 1 + dim : dim, 0, 1)),
  },
};

/** Call it once, after the backend's package has registered its kernels. */
export function addDetours(backendName: keyof typeof DETOURS): void {
  for (const [kernelName, detour] of Object.entries(DETOURS[backendName])) {
    const stock = tf.getKernel(kernelName, backendName);
    tf.unregisterKernel(kernelName, backendName);
    tf.registerKernel({
      ...stock,
      kernelFunc: (call) =>
        tf.tidy(() => detour(call.inputs as Record<string, tf.Tensor>, call.attrs as never)) ?? stock.kernelFunc(call),
    });
  }
}
