/** Small pieces that the hand-written shaders share. */

export const repeat = (count: number, line: (i: number) => string, separator = '\n'): string =>
  Array.from({ length: count }, (_, i) => line(i)).join(separator);

/**
 * Declares a shader's operands in order, as arrays of the given types. All are writable because they lie in one buffer,
 * which WebGPU will not bind both ways at once.
 */
export const operands = (types: Record<string, string>): string =>
  Object.entries(types)
    .map(([name, type], i) => `@group(0) @binding(${i}) var<storage, read_write> ${name}: array<${type}>;`)
    .join('\n');

/** The size of the fewest equal tiles, of at most `most`, that cover `count`. */
export const tileFor = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most));

export function largestDivisor(count: number, most: number): number {
  let divisor = Math.min(count, most);
  while (count % divisor !== 0) divisor--;
  return divisor;
}
