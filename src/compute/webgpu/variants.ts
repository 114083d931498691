/** One way to share convolutions and matrix products among threads. Which is fastest depends on the adapter. */
export interface Variant {
  /** A thread works out this many pixels … */
  pixels: number;
  /** … by this many output channels, in registers. */
  channels: number;
  /** For a filter's gradient, this many input channels take the pixels' place. */
  depth: number;
  /** The operand that all threads share passes through workgroup memory. */
  staged: boolean;
  /** The adapter is a CPU: it wants few threads with long loops, where a GPU wants the opposite. */
  software: boolean;
}

export const VARIANTS = {
  'gpu-2x8': { pixels: 2, channels: 8, depth: 4, staged: false, software: false },
  'gpu-4x16': { pixels: 4, channels: 16, depth: 4, staged: false, software: false },
  'gpu-4x8-staged': { pixels: 4, channels: 8, depth: 4, staged: true, software: false },
  'cpu-4x16': { pixels: 4, channels: 16, depth: 8, staged: false, software: true },
  'cpu-8x8': { pixels: 8, channels: 8, depth: 8, staged: false, software: true },
} satisfies Record<string, Variant>;

export type VariantName = keyof typeof VARIANTS;
