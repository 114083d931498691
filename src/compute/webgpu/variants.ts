/** One way to share convolutions and matrix products among threads. Which is fastest depends on the adapter. */
export interface Variant {
  /** The pixels and output channels that one thread works out, in registers. */
  tile: readonly [number, number];
  /** The same for a filter's gradient: input channels and output channels. */
  filterTile: readonly [number, number];
  /**
   * How threads come by the operand that they all read: each by itself, through workgroup memory, or a quarter each
   * within a quad of four, which needs the `subgroups` feature.
   */
  sharing: 'none' | 'workgroup' | 'quad';
  /** The adapter is a CPU: it wants few threads with long loops, where a GPU wants the opposite. */
  software: boolean;
}

export const VARIANTS = {
  'gpu-2x8': { tile: [2, 8], filterTile: [4, 8], sharing: 'none', software: false },
  'gpu-4x16': { tile: [4, 16], filterTile: [4, 16], sharing: 'none', software: false },
  'gpu-4x8-staged': { tile: [4, 8], filterTile: [4, 8], sharing: 'workgroup', software: false },
  'cpu-4x16': { tile: [4, 16], filterTile: [4, 32], sharing: 'none', software: true },
  'cpu-4x16-quad': { tile: [4, 16], filterTile: [8, 16], sharing: 'quad', software: true },
} satisfies Record<string, Variant>;

export type VariantName = keyof typeof VARIANTS;

export const variantsFor = ({ features }: GPUDevice): VariantName[] =>
  (Object.keys(VARIANTS) as VariantName[]).filter(
    (name) => VARIANTS[name].sharing !== 'quad' || features.has('subgroups'),
  );

/** Sharing within a quad pays only where a quad is all that runs at once, as on SwiftShader. */
export const isWorthTiming = (variant: Variant, software: boolean, { subgroupMaxSize }: GPUAdapterInfo): boolean =>
  variant.software === software && (variant.sharing !== 'quad' || subgroupMaxSize === 4);
