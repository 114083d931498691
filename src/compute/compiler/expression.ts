import type { Node } from '../graph/node';
import { codeOf, divide, fixed, largest, plus, ranging, times, type Index } from './indices';

type Of<Kind> = Extract<Node, { kind: Kind }>;

/** Names that change from row to row. */
const VARYING = /\b(row|at|v\d+)\b/;

/** Writes the statements that work out single elements of nodes, each once, for the body of a loop over rows. */
export class Expressions {
  /** Statements that are the same for every row. */
  readonly ahead: string[] = [];
  readonly inside: string[] = [];
  private readonly names = new Map<string, string>();
  private readonly elements = new Map<Node, Map<string, string>>();

  /** `stored` gives the WGSL for an element that is in memory, and nothing for one that must be worked out. */
  constructor(private readonly stored: (node: Node, index: Index) => string | undefined) {}

  element(node: Node, index: Index): string {
    const known = this.elements.get(node) ?? new Map<string, string>();
    this.elements.set(node, known);
    const key = codeOf(index);
    if (!known.has(key)) known.set(key, this.name(this.stored(node, index) ?? this.workOut(node, index)));
    return known.get(key)!;
  }

  private readonly name = (code: string): string => {
    if (/^[a-z]\w*$/.test(code)) return code;
    if (!this.names.has(code)) {
      const varies = VARYING.test(code);
      const name = `${varies ? 'v' : 'c'}${this.names.size}`;
      this.names.set(code, name);
      (varies ? this.inside : this.ahead).push(`let ${name} = ${code};`);
    }
    return this.names.get(code)!;
  };

  private workOut(node: Node, index: Index): string {
    switch (node.kind) {
      case 'number':
        return this.number(node.value);
      case 'map':
        return node.formula.replace(/\$(\d)/g, (_, i) => this.element(node.inputs[Number(i)], index));
      case 'view':
        return this.view(node, index);
      case 'join':
        return this.join(node, index);
      case 'gather':
        return this.gather(node, index);
      default:
        throw new Error(`A ${node.kind} node must be stored before it is read`);
    }
  }

  /** WGSL has no literal for infinity, and refuses a constant expression that makes one. */
  private number(value: number): string {
    const single = Float32Array.of(value);
    if (Math.abs(single[0]) < 1e38) return `${single[0].toExponential()}f`;
    return `bitcast<f32>(${this.name(`${new Uint32Array(single.buffer)[0]}u`)})`;
  }

  private view({ axes, offset, inputs }: Of<'view'>, index: Index): string {
    const coordinates = this.coordinates(index, ...axes.slice(1).map(({ length }) => length));
    return this.element(inputs[0], plus(fixed(offset), ...axes.map(({ stride }, i) => times(coordinates[i], stride))));
  }

  private join({ lengths, inner, inputs }: Of<'join'>, index: Index): string {
    const total = lengths.reduce((sum, length) => sum + length);
    const [outer, middle, column] = this.coordinates(index, total, inner);
    let value = '';
    for (let i = 0, start = 0; i < inputs.length; start += lengths[i++]) {
      if (largest(middle) < start || middle.offset >= start + lengths[i]) continue;
      const position = this.name(codeOf(middle));
      // Before its piece, the difference wraps round, so one `min` keeps the read inside on both sides.
      const within = ranging(this.name(`min(${position} - ${start}u, ${lengths[i] - 1}u)`), lengths[i]);
      const piece = this.element(inputs[i], plus(times(outer, lengths[i] * inner), times(within, inner), column));
      value = value ? this.name(`select(${value}, ${piece}, ${position} >= ${start}u)`) : piece;
    }
    return value;
  }

  private gather({ length, inner, inputs: [source, indices] }: Of<'gather'>, index: Index): string {
    const [outer, middle, column] = this.coordinates(index, indices.size, inner);
    const picked = ranging(this.name(`min(u32(${this.element(indices, middle)}), ${length - 1}u)`), length);
    return this.element(source, plus(times(outer, length * inner), times(picked, inner), column));
  }

  /** The coordinates of an index in an array of shape [any, ...lengths]. */
  private coordinates(index: Index, ...lengths: number[]): Index[] {
    return lengths.reduceRight(([rest, ...found], length) => [...divide(rest, length, this.name), ...found], [index]);
  }
}
