import { asGraph } from '#platform';
import * as tf from '@tensorflow/tfjs';
import { compile, type Plan } from './compiler/compile';
import { sizeOf } from './graph/node';
import { trace } from './graph/trace';
import { compilingBackend, GpuBackend } from './webgpu/gpu-backend';
import { compileAhead } from './webgpu/pipelines';
import { Program } from './webgpu/program';
import type { Variant } from './webgpu/variants';

export type Tensors<Name extends string> = Record<Name, tf.Tensor>;

/** A function of fixed-shape float32 tensors, which is run many times. */
export interface Step<In extends string, Out extends string> {
  /** Compiles the step's shaders in the background. Without it, the first run does so one by one. */
  prepare(): Promise<void>;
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
  const backend = compilingBackend();
  const runner = backend ? replayed(backend, shapes, body) : onHost(shapes, body);
  return {
    ...runner,
    async run<Wanted extends Out>(inputs: Record<In, Float32Array>, wanted: readonly Wanted[]) {
      for (const name in shapes) {
        if (inputs[name].length === sizeOf(shapes[name])) continue;
        throw new Error(`${name} has ${inputs[name].length} numbers, but its shape is [${shapes[name].join(', ')}]`);
      }
      const values = await runner.run(inputs, wanted);
      return Object.fromEntries(wanted.map((name, i) => [name, values[i]])) as Record<Wanted, Float32Array>;
    },
  };
}

type Shapes = Record<string, number[]>;
export type Body = (inputs: Tensors<string>) => Tensors<string>;

interface Runner extends Pick<Step<string, string>, 'prepare' | 'dispose'> {
  run(inputs: Record<string, Float32Array>, wanted: readonly string[]): Promise<Float32Array[]>;
}

function onHost(shapes: Shapes, plain: Body): Runner {
  const backend = tf.backend();
  const { body, dispose = () => {} } = (tf.getBackend() === 'tensorflow' && asGraph?.(plain)) || { body: plain };
  const runOnce: Runner['run'] = async (inputs, wanted) => {
    const tensors = tf.tidy(() => {
      const fed = Object.entries(shapes).map(
        ([name, shape]) => [name, tf.tensor(inputs[name].slice(), shape)] as const,
      );
      const outputs = body(Object.fromEntries(fed));
      return wanted.map((name) => outputs[name].toFloat());
    });
    return Promise.all(tensors.map((tensor) => tensor.data<'float32'>())).finally(() => tf.dispose(tensors));
  };
  return {
    prepare: () => Promise.resolve(),
    run: backend instanceof GpuBackend ? (...given) => backend.checked(() => runOnce(...given)) : runOnce,
    dispose,
  };
}

function replayed(backend: GpuBackend & { variant: Variant }, shapes: Shapes, body: Body): Runner {
  const { device, variant } = backend;
  let plan: Plan | undefined;
  let program: Program | undefined;
  const bankLimit = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize) / 4;
  const planned = () => (plan ??= compile(trace(shapes, body, variant), variant, bankLimit));
  return {
    prepare: () => backend.checked(() => compileAhead(device, planned().dispatches)),
    run: (inputs, wanted) => backend.checked(() => (program ??= new Program(backend, planned())).run(inputs, wanted)),
    dispose() {
      program?.dispose();
      program = undefined;
    },
  };
}
