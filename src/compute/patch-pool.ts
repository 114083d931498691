import * as tf from '@tensorflow/tfjs';

/**
 * A crop is described by this many numbers:
 * - 0: the patch's slot
 * - 1 to 6: a, b, c, d, e, f, which take a crop point (x, y) to the patch point (a·x + c·y + e, b·x + d·y + f); in both,
 *   pixel centres lie at halves
 * - 7 to 18: three rows (r, g, b, 1) that make the output's first three channels from the patch's colours, read as 0 to 1
 * - 19: blur: when above 0, the colour is the mean of four reads, this many patch pixels away in both x and y
 */
export const CROP_NUMBERS = 20;

/** Square RGBA patches, kept where the backend can cut crops from them. */
export class PatchPool {
  private readonly bytes: Uint8ClampedArray;

  constructor(
    readonly slots: number,
    readonly side: number,
  ) {
    this.bytes = new Uint8ClampedArray(slots * side * side * 4);
  }

  /** Seen by runs that are queued from now on, and by none queued before. */
  write(slot: number, rgba: Uint8ClampedArray): void {
    this.bytes.set(rgba, slot * this.side * this.side * 4);
  }

  /**
   * Cuts, turns and recolours, with bilinear reads that clamp at the patch's edge. The fourth channel is the patch's,
   * from 0 to 1. There is no gradient.
   *
   * @param crops [count, CROP_NUMBERS], an input of the running step as it was fed
   * @returns [count, size, size, 4]
   */
  cut(crops: tf.Tensor, size: number): tf.Tensor {
    const { bytes, side } = this;
    const numbers = crops.dataSync();
    const count = crops.shape[0];
    const out = new Float32Array(count * size * size * 4);
    const last = side - 1.001;
    for (let crop = 0, at = 0; crop < count; crop++) {
      const [slot, a, b, c, d, e, f, ...rest] = numbers.subarray(crop * CROP_NUMBERS, (crop + 1) * CROP_NUMBERS);
      const [rr, rg, rb, r1, gr, gg, gb, g1, br, bg, bb, b1, blur] = rest;
      const reads = blur > 0 ? 4 : 1;
      const unit = 1 / (255 * reads);
      for (let y = 0.5; y < size; y++) {
        for (let x = 0.5; x < size; x++, at += 4) {
          let red = 0;
          let green = 0;
          let blue = 0;
          let mark = 0;
          for (let read = 0; read < reads; read++) {
            const px = Math.min(last, Math.max(0, a * x + c * y + e - 0.5 + (read & 1 ? blur : -blur)));
            const py = Math.min(last, Math.max(0, b * x + d * y + f - 0.5 + (read & 2 ? blur : -blur)));
            const fx = px - (px | 0);
            const fy = py - (py | 0);
            const top = ((slot * side + (py | 0)) * side + (px | 0)) * 4;
            const low = top + side * 4;
            const w00 = (1 - fx) * (1 - fy) * unit;
            const w01 = fx * (1 - fy) * unit;
            const w10 = (1 - fx) * fy * unit;
            const w11 = fx * fy * unit;
            red += w00 * bytes[top] + w01 * bytes[top + 4] + w10 * bytes[low] + w11 * bytes[low + 4];
            green += w00 * bytes[top + 1] + w01 * bytes[top + 5] + w10 * bytes[low + 1] + w11 * bytes[low + 5];
            blue += w00 * bytes[top + 2] + w01 * bytes[top + 6] + w10 * bytes[low + 2] + w11 * bytes[low + 6];
            mark += w00 * bytes[top + 3] + w01 * bytes[top + 7] + w10 * bytes[low + 3] + w11 * bytes[low + 7];
          }
          out[at] = rr * red + rg * green + rb * blue + r1;
          out[at + 1] = gr * red + gg * green + gb * blue + g1;
          out[at + 2] = br * red + bg * green + bb * blue + b1;
          out[at + 3] = mark;
        }
      }
    }
    return tf.tensor(out, [count, size, size, 4]);
  }

  dispose(): void {}
}
