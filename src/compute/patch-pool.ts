import type * as tf from '@tensorflow/tfjs';
import { KERNELS, run } from './kernels/table';
import { withoutGradient } from './ops/gradient';
import { compilingBackend } from './webgpu/gpu-backend';

export { CROP_NUMBERS } from './kernels/crop';

/** Square RGBA patches, kept where the current backend can cut crops from them. */
export class PatchPool {
  private readonly gpu = compilingBackend();
  private readonly patches: Uint8ClampedArray | GPUBuffer;

  constructor(
    readonly slots: number,
    readonly side: number,
  ) {
    const bytes = slots * side * side * 4;
    this.patches = this.gpu?.allocate(bytes) ?? new Uint8ClampedArray(bytes);
  }

  /** Seen by runs that are queued from now on, and by none queued before. */
  write(slot: number, rgba: Uint8ClampedArray): void {
    const start = slot * this.side * this.side * 4;
    if (this.patches instanceof Uint8ClampedArray) this.patches.set(rgba, start);
    else this.gpu?.queue.writeBuffer(this.patches, start, rgba.buffer, rgba.byteOffset, rgba.byteLength);
  }

  /**
   * Cuts, turns and recolours, with bilinear reads that clamp at the patch's edge. The fourth channel is the patch's,
   * from 0 to 1. There is no gradient.
   *
   * @param crops [count, CROP_NUMBERS], an input of the running step as it was fed
   * @returns [count, size, size, 4]
   */
  cut(crops: tf.Tensor, size: number): tf.Tensor {
    return withoutGradient(() => run(KERNELS.cutCrops, [crops], { patches: this.patches, side: this.side, size }));
  }

  dispose(): void {
    if (!(this.patches instanceof Uint8ClampedArray)) this.gpu?.free(this.patches);
  }
}
