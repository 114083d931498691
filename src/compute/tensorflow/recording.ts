/** Notes the native ops that a step's body runs on the `tensorflow` backend, so that they can be run again as one graph. */
import * as tf from '@tensorflow/tfjs';
import { ATTRIBUTE, type Attribute, DATA_TYPE, nativeBackend } from './native';

/** A node's output, as TensorFlow names it: `node:index`. */
export type Edge = string;

/** The ops up to a kernel that is written in JavaScript, and that kernel. The last stage has none. */
export interface Stage {
  reads: Set<Edge>;
  makes: Set<Edge>;
  then?: { inputs: Edge[]; output: Edge; compute: (inputs: tf.Tensor[]) => tf.Tensor };
}

export class Recording {
  static current?: Recording;

  readonly stages: Stage[] = [{ reads: new Set(), makes: new Set() }];
  /** Each a `NodeDef`, in the text format of protocol buffers. */
  readonly nodes: string[] = [];
  readonly constants = new Set<Edge>();
  private readonly edges = new WeakMap<object, Edge>();
  private readonly backend = nativeBackend();

  during<Result>(work: () => Result): Result {
    const { backend } = this;
    const execute = backend.executeMultipleOutputs.bind(backend);
    const noting: Partial<typeof backend> = {
      executeMultipleOutputs: (op, attributes, inputs, count) => {
        const outputs = execute(op, attributes, inputs, count);
        if (Recording.current) this.note(op, attributes, inputs, outputs);
        return outputs;
      },
      executeSingleOutput: (...call) => backend.executeMultipleOutputs(...call, 1)[0],
    };
    Object.assign(backend, noting);
    Recording.current = this;
    try {
      return work();
    } finally {
      Recording.current = undefined;
      for (const method in noting) Reflect.deleteProperty(backend, method);
    }
  }

  /** Declares a tensor whose values differ from run to run. */
  feed({ dataId, shape, dtype }: tf.Tensor): Edge {
    const attributes = { dtype: `type: ${DATA_TYPE[dtype]}`, shape: `shape { ${dimensions(shape)} }` };
    const edge = `${this.add('Placeholder', [], attributes)}:0`;
    this.edges.set(dataId, edge);
    return edge;
  }

  /** A tensor that was neither fed nor computed here is a constant. */
  edgeOf({ dataId, shape, dtype }: tf.TensorInfo): Edge {
    let edge = this.edges.get(dataId);
    if (edge) return edge;
    const field = dtype === 'float32' ? 'float_val' : dtype === 'bool' ? 'bool_val' : 'int_val';
    const values = `${field}: [${this.backend.readSync(dataId).join()}]`;
    const value = `tensor { dtype: ${DATA_TYPE[dtype]} tensor_shape { ${dimensions(shape)} } ${values} }`;
    edge = `${this.add('Const', [], { dtype: `type: ${DATA_TYPE[dtype]}`, value })}:0`;
    this.edges.set(dataId, edge);
    this.constants.add(edge);
    return edge;
  }

  /** Runs a kernel that reads its inputs back, and so cannot be part of a graph. */
  outside(inputs: tf.Tensor[], compute: (inputs: tf.Tensor[]) => tf.Tensor): tf.Tensor {
    Recording.current = undefined;
    const output = compute(inputs);
    Recording.current = this;
    const edges = inputs.map((input) => this.edgeOf(input));
    this.stages[this.stages.length - 1].then = { inputs: edges, output: this.feed(output), compute };
    this.stages.push({ reads: new Set(), makes: new Set() });
    return output;
  }

  private note(op: string, attributes: Attribute[], inputs: tf.TensorInfo[], outputs: tf.Tensor[]): void {
    const { reads, makes } = this.stages[this.stages.length - 1];
    const edges = inputs.map((input) => this.edgeOf(input));
    const name = this.add(op, edges, Object.fromEntries(attributes.map((given) => [given.name, attributeText(given)])));
    for (const edge of edges) reads.add(edge);
    outputs.forEach(({ dataId }, i) => {
      this.edges.set(dataId, `${name}:${i}`);
      makes.add(`${name}:${i}`);
    });
  }

  private add(op: string, inputs: Edge[], attributes: Record<string, string>): string {
    const name = `n${this.nodes.length}`;
    const fields = Object.entries(attributes).map(([key, value]) => `attr { key: "${key}" value { ${value} } }`);
    this.nodes.push(`node { name: "${name}" op: "${op}" input: ${JSON.stringify(inputs)} ${fields.join(' ')} }`);
    return name;
  }
}

const dimensions = (shape: number[]) => shape.map((size) => `dim { size: ${size} }`).join(' ');

/** The fields of TensorFlow's `AttrValue`. */
const FIELDS: Record<number, string> = {
  [ATTRIBUTE.string]: 's',
  [ATTRIBUTE.int]: 'i',
  [ATTRIBUTE.float]: 'f',
  [ATTRIBUTE.bool]: 'b',
  [ATTRIBUTE.type]: 'type',
};

function attributeText({ type, value }: Attribute): string {
  const field = `${FIELDS[type]}: ${JSON.stringify(value)}`;
  return Array.isArray(value) ? `list { ${field} }` : field;
}
