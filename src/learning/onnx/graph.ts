/** Builds an ONNX graph node by node. The operators are those of https://onnx.ai/onnx/operators/ at `OPSET`. */
import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import { range } from 'd3-array';
import {
  AttributeProto_AttributeType as AttributeType,
  type AttributeProtoSchema,
  ModelProtoSchema,
  type NodeProtoSchema,
  TensorProto_DataType as DataType,
  type TensorProtoSchema,
} from 'onnx-buf';

/** Old enough for most runtimes. The two versions belong together. */
const OPSET = 13n;
const IR_VERSION = 7n;

/** The name of a tensor in the graph. */
export type Value = string;
/** A number stands for a float32 constant. */
export type Operand = Value | number;
/** Numbers are whole. */
type Attributes = Record<string, string | number | number[]>;

/** An input or output of float32. A length that is a name may be anything. */
export interface Port {
  name: Value;
  shape: (number | string)[];
}

export class Graph {
  private readonly nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  private readonly constants: MessageInitShape<typeof TensorProtoSchema>[] = [];

  op(opType: string, inputs: Operand[], attributes: Attributes = {}, name = `${opType}_${this.nodes.length}`): Value {
    const input = inputs.map((operand) => (typeof operand === 'number' ? this.floats([operand], []) : operand));
    this.nodes.push({ opType, name, input, output: [name], attribute: Object.entries(attributes).map(attribute) });
    return name;
  }

  floats(values: ArrayLike<number>, shape: number[]): Value {
    return this.constant(DataType.FLOAT, Float32Array.from(values), shape);
  }

  integers(values: number[], shape = [values.length]): Value {
    return this.constant(DataType.INT64, BigInt64Array.from(values, BigInt), shape);
  }

  add = (a: Operand, b: Operand): Value => this.op('Add', [a, b]);
  sub = (a: Operand, b: Operand): Value => this.op('Sub', [a, b]);
  mul = (a: Operand, b: Operand): Value => this.op('Mul', [a, b]);
  div = (a: Operand, b: Operand): Value => this.op('Div', [a, b]);
  atLeast = (x: Value, least: number): Value => this.op('GreaterOrEqual', [x, least]);
  toFloat = (x: Value): Value => this.op('Cast', [x], { to: DataType.FLOAT });
  toInteger = (x: Value): Value => this.op('Cast', [x], { to: DataType.INT64 });

  /** The first `count` channels of a map, each as a map. */
  channels(map: Value, count: number): Value[] {
    return range(count).map((index) => this.op('Gather', [map, this.integers([index])], { axis: 1 }));
  }

  /** As a float32. */
  lengthOf(x: Value, axis: number): Value {
    return this.toFloat(this.op('Gather', [this.op('Shape', [x]), this.integers([axis], [])]));
  }

  /** 0.5, 1.5 and so on: the centres of `count` pixels or cells. */
  centres(count: Value): Value {
    return this.add(this.op('Range', [0, count, 1]), 0.5);
  }

  /** A vector, shaped to broadcast along the rows (axis 2) or the columns (axis 3) of a map. */
  along(axis: number, vector: Value): Value {
    return axis === 2 ? this.op('Unsqueeze', [vector, this.integers([1])]) : vector;
  }

  encode(input: Port, output: Port, metadata: Record<string, string>): Uint8Array<ArrayBuffer> {
    const model = create(ModelProtoSchema, {
      irVersion: IR_VERSION,
      opsetImport: [{ version: OPSET }],
      producerName: 'Pinbox',
      metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
      graph: {
        name: 'detector',
        node: this.nodes,
        initializer: this.constants,
        input: [describePort(input)],
        output: [describePort(output)],
      },
    });
    return toBinary(ModelProtoSchema, model);
  }

  private constant(dataType: DataType, { buffer }: ArrayBufferView<ArrayBuffer>, shape: number[]): Value {
    const name = `constant_${this.constants.length}`;
    this.constants.push({ name, dataType, dims: shape.map(BigInt), rawData: new Uint8Array(buffer) });
    return name;
  }
}

function attribute([name, value]: [string, Attributes[string]]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
}

function describePort({ name, shape }: Port) {
  const dim = shape.map((length) => ({
    value:
      typeof length === 'number'
        ? { case: 'dimValue' as const, value: BigInt(length) }
        : { case: 'dimParam' as const, value: length },
  }));
  return {
    name,
    type: { value: { case: 'tensorType' as const, value: { elemType: DataType.FLOAT, shape: { dim } } } },
  };
}
