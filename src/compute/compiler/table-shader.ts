import type { Shader } from '../graph/node';

/** A shader that looks up its sizes and addresses. It binds its table first, and then whole banks. */
export interface TableShader extends Omit<Shader, 'external'> {
  table: Uint32Array<ArrayBuffer>;
  banks: number[];
}

export const tableBindings = (banks: number[]): string =>
  [
    '@group(0) @binding(0) var<storage, read> table: array<u32>;',
    ...banks.map((bank, i) => `@group(0) @binding(${i + 1}) var<storage, read_write> bank${bank}: array<f32>;`),
  ].join('\n');
