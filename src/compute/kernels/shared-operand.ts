/** The ways in which the threads of a workgroup come by an operand that they all read at the same address. */
import type { Variant } from '../webgpu/variants';
import { largestDivisor, repeat } from './wgsl';

interface SharedLoop {
  steps: number;
  /** How many `vec4f` of the shared operand a step reads, and where number `j` of step `k` lies. */
  reads: number;
  address: (k: string, j: string) => string;
  body: (read: (j: number) => string) => string;
}

const STAGED_STEPS = 16;

export const extensions = ({ sharing }: Variant): string => (sharing === 'quad' ? 'enable subgroups;' : '');

/** The entry point's head, which names `group` and `lane`. `lanes` is a multiple of 4. */
export const main = ({ sharing }: Variant, lanes: number, reads: number): string => `
  ${sharing === 'workgroup' ? `var<workgroup> stage: array<vec4f, ${STAGED_STEPS * reads}>;` : ''}
  @compute @workgroup_size(${lanes}) fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) lane: u32,
    ${sharing === 'quad' ? '@builtin(subgroup_invocation_id) seat: u32' : ''}
  )`;

/** The innermost loop, over `k`. */
export function sharedLoop({ sharing }: Variant, lanes: number, { steps, reads, address, body }: SharedLoop): string {
  const loop = (inside: string) => `for (var k = 0; k < ${steps}; k++) { ${inside} }`;
  if (sharing === 'none') return loop(body((j) => address('k', `${j}`)));
  if (sharing === 'quad') {
    const loads = repeat(Math.ceil(reads / 4), (i) => `let mine${i} = ${address('k', `(${4 * i} + i32(seat & 3))`)};`);
    return loop(loads + body((j) => `quadBroadcast(mine${j >> 2}, ${j & 3})`));
  }
  const chunk = largestDivisor(steps, STAGED_STEPS);
  return `for (var first = 0; first < ${steps}; first += ${chunk}) {
    workgroupBarrier();
    for (var i = i32(lane); i < ${chunk * reads}; i += ${lanes}) {
      stage[i] = ${address(`(first + i / ${reads})`, `(i % ${reads})`)};
    }
    workgroupBarrier();
    for (var i = 0; i < ${chunk}; i++) { let k = first + i; ${body((j) => `stage[i * ${reads} + ${j}]`)} }
  }`;
}
