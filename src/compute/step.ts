import * as tf from '@tensorflow/tfjs';

export type Tensors<Name extends string> = Record<Name, tf.Tensor>;

/** A function of fixed-shape float32 tensors, which is run many times. */
export interface Step<In extends string, Out extends string> {
  /**
   * Queues one run, and resolves with the outputs that were asked for when it is done. Runs happen in the order of the
   * calls, across all steps, so the next may be queued at once. Rejects when the device fails.
   */
  run<Wanted extends Out>(
    inputs: Record<In, Float32Array>,
    wanted: readonly Wanted[],
  ): Promise<Record<Wanted, Float32Array>>;
  dispose(): void;
}

/**
 * `body` must make the same ops on every call: no read-back, no random draw and no branch on a value. It may read and
 * assign `tf.Variable`s, which several steps may share. It may be called only once, and replayed from then on.
 */
export function compileStep<In extends string, Out extends string>(
  shapes: Record<In, number[]>,
  body: (inputs: Tensors<In>) => Tensors<Out>,
): Step<In, Out> {
  return {
    async run<Wanted extends Out>(inputs: Record<In, Float32Array>, wanted: readonly Wanted[]) {
      const tensors = tf.tidy(() => {
        const names = Object.keys(shapes) as In[];
        const fed = Object.fromEntries(names.map((name) => [name, tf.tensor(inputs[name], shapes[name])]));
        const outputs = body(fed as Tensors<In>);
        return wanted.map((name) => outputs[name].clone());
      });
      const values = await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
      tf.dispose(tensors);
      return Object.fromEntries(wanted.map((name, i) => [name, values[i]])) as Record<Wanted, Float32Array>;
    },
    dispose() {},
  };
}
