import * as tf from '@tensorflow/tfjs';
import { shaded } from '../graph/build';
import type { Kernel } from './kernel';
import { operands } from './wgsl';

/**
 * A crop is described by this many numbers:
 * - 0: the patch's slot
 * - 1 to 6: a, b, c, d, e, f, which take a crop point (x, y) to the patch point (a·x + c·y + e, b·x + d·y + f); in both,
 *   pixel centres lie at halves
 * - 7 to 18: three rows (r, g, b, 1) that make the output's first three channels from the patch's colours, read as 0 to 1
 * - 19: blur: when above 0, the colour is the mean of four reads, this many patch pixels away in both x and y
 */
export const CROP_NUMBERS = 20;

export interface Cut {
  /** RGBA patches of `side` × `side`: on the GPU for a compiled step, else in memory. */
  patches: Uint8ClampedArray | GPUBuffer;
  side: number;
  size: number;
}

/** Takes crops [count, CROP_NUMBERS]. Gives [count, size, size, 4]. */
export const cutCrops: Kernel<Cut> = {
  plain([crops], { patches, side, size }) {
    const bytes = patches as Uint8ClampedArray;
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
  },
  webgpu([crops], { patches, side, size }, { software }) {
    const [count] = crops.shape;
    const run = software ? size : 1;
    const code = `
      ${operands({ crops: 'vec4f', result: 'vec4f', patches: 'u32' })}
      fn bilinear(slot: u32, point: vec2f) -> vec4f {
        let inside = clamp(point - 0.5, vec2f(), vec2f(${side - 1.001}));
        let share = fract(inside);
        let at = (slot * ${side} + u32(inside.y)) * ${side} + u32(inside.x);
        let top = mix(unpack4x8unorm(patches[at]), unpack4x8unorm(patches[at + 1]), share.x);
        let low = mix(unpack4x8unorm(patches[at + ${side}]), unpack4x8unorm(patches[at + ${side + 1}]), share.x);
        return mix(top, low, share.y);
      }
      @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
        let first = id.x * ${run};
        if (first >= ${size * size}) { return; }
        let n = array(crops[id.y * 5], crops[id.y * 5 + 1], crops[id.y * 5 + 2], crops[id.y * 5 + 3], crops[id.y * 5 + 4]);
        let place = mat3x2f(n[0].yz, vec2f(n[0].w, n[1].x), n[1].yz);
        let recolour = mat3x4f(vec4f(n[1].w, n[2].xyz), vec4f(n[2].w, n[3].xyz), vec4f(n[3].w, n[4].xyz));
        let blur = n[4].w;
        let reads = select(1u, 4u, blur > 0.0);
        let corner = vec2f(vec2u(first % ${size}, first / ${size})) + 0.5;
        for (var i = 0u; i < ${run}; i++) {
          let point = place * vec3f(corner.x + f32(i), corner.y, 1.0);
          var sum = vec4f();
          for (var read = 0u; read < reads; read++) {
            sum += bilinear(u32(n[0].x), point + blur * (2.0 * vec2f(vec2u(read & 1, read >> 1)) - 1.0));
          }
          let colour = sum / f32(reads);
          result[id.y * ${size * size} + first + i] = vec4f(vec4f(colour.rgb, 1.0) * recolour, colour.a);
        }
      }`;
    const workgroups: [number, number, number] = [Math.ceil((size * size) / run / 64), count, 1];
    return shaded({ name: 'crop', code, workgroups, external: patches as GPUBuffer }, [count, size, size, 4], [crops]);
  },
};
