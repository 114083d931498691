import * as tf from '@tensorflow/tfjs';
import { shaded } from '../graph/build';
import type { GpuKernel } from './kernel';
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

/** A new array of this size on every step would keep the garbage collector busy for a tenth of the time. */
let scratch = new Float32Array(0);

/** Takes crops [count, CROP_NUMBERS]. Gives [count, size, size, 4]. */
export const cutCrops: GpuKernel<Cut> = {
  readsBack: true,
  plain([crops], { patches, side, size }) {
    const pixels = new Int32Array((patches as Uint8ClampedArray).buffer);
    const numbers = crops.dataSync<'float32'>();
    const [count] = crops.shape;
    if (scratch.length < count * size * size * 4) scratch = new Float32Array(count * size * size * 4);
    const out = scratch.subarray(0, count * size * size * 4);
    for (let crop = 0; crop < count; crop++) {
      const own = numbers.subarray(crop * CROP_NUMBERS);
      for (let y = 0; y < size; y++) cutLine(pixels, side, own, y + 0.5, size, out, (crop * size + y) * size * 4);
    }
    // A tensor may keep the array that it is given, and the sum is a copy.
    return tf.tensor(out, [count, size, size, 4]).add(0);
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

/** `pixels` holds one RGBA pixel in each number, with red lowest. `n` starts with the crop's numbers. */
function cutLine(
  pixels: Int32Array,
  side: number,
  n: Float32Array,
  y: number,
  size: number,
  out: Float32Array,
  at: number,
) {
  const start = (n[0] | 0) * side * side;
  const blur = n[19];
  const reads = blur > 0 ? 4 : 1;
  const unit = 1 / (255 * reads);
  const last = side - 1.001;
  for (let x = 0.5; x < size; x++, at += 4) {
    const centreX = n[1] * x + n[3] * y + n[5] - 0.5;
    const centreY = n[2] * x + n[4] * y + n[6] - 0.5;
    let red = 0;
    let green = 0;
    let blue = 0;
    let mark = 0;
    for (let read = 0; read < reads; read++) {
      const px = within(centreX + (read & 1 ? blur : -blur), last);
      const py = within(centreY + (read & 2 ? blur : -blur), last);
      const fx = px - (px | 0);
      const lower = (py - (py | 0)) * unit;
      const top = start + (py | 0) * side + (px | 0);
      const p = pixels[top];
      const q = pixels[top + 1];
      const r = pixels[top + side];
      const s = pixels[top + side + 1];
      const wq = fx * (unit - lower);
      const wp = unit - lower - wq;
      const ws = fx * lower;
      const wr = lower - ws;
      red += wp * (p & 255) + wq * (q & 255) + wr * (r & 255) + ws * (s & 255);
      green += wp * ((p >> 8) & 255) + wq * ((q >> 8) & 255) + wr * ((r >> 8) & 255) + ws * ((s >> 8) & 255);
      blue += wp * ((p >> 16) & 255) + wq * ((q >> 16) & 255) + wr * ((r >> 16) & 255) + ws * ((s >> 16) & 255);
      mark += wp * (p >>> 24) + wq * (q >>> 24) + wr * (r >>> 24) + ws * (s >>> 24);
    }
    out[at] = n[7] * red + n[8] * green + n[9] * blue + n[10];
    out[at + 1] = n[11] * red + n[12] * green + n[13] * blue + n[14];
    out[at + 2] = n[15] * red + n[16] * green + n[17] * blue + n[18];
    out[at + 3] = mark;
  }
}

/** Faster than `Math.min` and `Math.max`, which must tell −0 from 0. */
const within = (x: number, last: number) => (x > 0 ? (x < last ? x : last) : 0);
