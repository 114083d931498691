/** Runs a step's body on a backend that computes nothing, and so records it, autodiff and all, as a graph. */
import * as tf from '@tensorflow/tfjs';
import type { Variant } from '../webgpu/variants';
import { constant, fed } from './build';
import { LOWERINGS, resultType } from './lower';
import type { Node, Value } from './node';

const NAME = 'step';

export interface Trace {
  inputs: Map<string, Node>;
  outputs: Map<string, Node>;
  /** Variables and other tensors from outside the body. `next` is what the body assigned. */
  captured: { tensor: tf.Tensor; node: Node; next?: Node }[];
}

export class Tracer extends tf.KernelBackend {
  private readonly nodes = new Map<object, { node: Node; references: number }>();
  readonly captured = new Map<tf.Tensor, Node>();

  constructor(readonly variant: Variant) {
    super();
  }

  valueFor(tensor: tf.Tensor): Value {
    const { dataId, shape, dtype } = tensor;
    const node = this.nodes.get(dataId)?.node ?? this.captured.get(tensor);
    if (node) return { node, shape };
    if (dtype !== 'float32') return constant(shape, tensor.dataSync());
    const value = fed(shape);
    this.captured.set(tensor, value.node);
    return value;
  }

  tensorFor({ node, shape }: Value, dtype: tf.DataType = 'float32'): tf.Tensor {
    return tf.engine().makeTensorFromTensorInfo({ dataId: this.identify(node), shape, dtype }, this);
  }

  private identify(node: Node): object {
    const dataId = {};
    this.nodes.set(dataId, { node, references: 1 });
    return dataId;
  }

  override write(values: tf.backend_util.BackendValues, shape: number[]): object {
    return this.identify(constant(shape, values as tf.TypedArray).node);
  }

  override readSync(): never {
    throw new Error('A step cannot read values back');
  }

  override incRef(dataId: object): void {
    this.nodes.get(dataId)!.references++;
  }

  override disposeData(dataId: object): boolean {
    return --this.nodes.get(dataId)!.references === 0;
  }

  override numDataIds = (): number => this.nodes.size;
  override floatPrecision = (): 32 => 32;
  override dispose(): void {}
}

for (const [kernelName, lower] of Object.entries(LOWERINGS)) {
  tf.registerKernel({
    kernelName,
    backendName: NAME,
    kernelFunc({ inputs, attrs, backend }) {
      const tracer = backend as Tracer;
      const tensors = Object.values(inputs) as tf.Tensor[];
      const values = tensors.map((tensor) => tracer.valueFor(tensor));
      const result = lower(values, attrs as never, tracer.variant);
      const tensorFor = (value: Value) => tracer.tensorFor(value, resultType(kernelName, tensors, attrs));
      return Array.isArray(result) ? result.map(tensorFor) : tensorFor(result);
    },
  });
}

export function trace(
  shapes: Record<string, number[]>,
  body: (inputs: Record<string, tf.Tensor>) => Record<string, tf.Tensor>,
  variant: Variant,
): Trace {
  const tracer = new Tracer(variant);
  return onBackend(tracer, () => {
    const variables = Object.values(tf.engine().registeredVariables).map((variable) => standIn(variable, tracer));
    const inputs = Object.entries(shapes).map(([name, shape]) => [name, fed(shape)] as const);
    try {
      let outputs = new Map<string, Node>();
      tf.tidy(() => {
        const results = body(Object.fromEntries(inputs.map(([name, value]) => [name, tracer.tensorFor(value)])));
        outputs = new Map(Object.entries(results).map(([name, tensor]) => [name, tracer.valueFor(tensor).node]));
      });
      const captured = variables.map(({ tensor, node }) => {
        const next = tracer.valueFor(tensor).node;
        return { tensor, node, next: next === node ? undefined : next };
      });
      return {
        inputs: new Map(inputs.map(([name, { node }]) => [name, node])),
        outputs,
        captured: [...captured, ...[...tracer.captured].map(([tensor, node]) => ({ tensor, node }))],
      };
    } finally {
      variables.forEach(({ restore }) => restore());
    }
  });
}

/** Points a variable at a node, so that the body can assign to it while its real values stay as they are. */
function standIn(variable: tf.Variable, tracer: Tracer) {
  const { dataId } = variable;
  const value = fed(variable.shape);
  variable.dataId = tf.keep(tracer.tensorFor(value)).dataId;
  const restore = () => {
    tf.engine().disposeTensor(variable);
    variable.dataId = dataId;
  };
  return { tensor: variable, node: value.node, restore };
}

/** `setBackend` returns a promise, but takes effect at once for a backend that needs no waiting. */
function onBackend<Result>(tracer: Tracer, work: () => Result): Result {
  const previous = tf.getBackend();
  tf.registerBackend(NAME, () => tracer, -1);
  void tf.setBackend(NAME);
  try {
    return work();
  } finally {
    void tf.setBackend(previous);
    tf.removeBackend(NAME);
  }
}
