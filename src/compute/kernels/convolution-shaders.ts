/**
 * Convolution and its gradients in WGSL, with all sizes as constants and channels in fours.
 *
 * Each thread keeps a tile of the result in registers. All threads of a workgroup work on the same output channels, so
 * they read one operand (the filter, or dy) at the same address: a GPU broadcasts that, and lavapipe loads it once.
 */
import type { Shader } from '../graph/node';
import type { Variant } from '../webgpu/variants';
import { extensions, main, sharedLoop } from './shared-operand';
import { operands, repeat, tileFor } from './wgsl';

/** A convolution of x [batch, rows, columns, 4·inQuads] into y [batch, outRows, outColumns, 4·outQuads]. */
export interface Geometry {
  batch: number;
  rows: number;
  columns: number;
  inQuads: number;
  outRows: number;
  outColumns: number;
  outQuads: number;
  size: number;
  stride: number;
  top: number;
  left: number;
}

const tile = (rows: number, quads: number, line: (row: number, quad: number) => string) =>
  repeat(rows, (row) => repeat(quads, (quad) => line(row, quad)));

/**
 * Binds x, the filter and y; with `biasRelu`, x, the filter, the bias and y. `backward` binds dy, the filter and dx.
 * There, a workgroup takes pixels of one phase of the stride, which all meet the same few taps of the filter.
 */
export function convolutionShader(
  geometry: Geometry,
  mode: 'forward' | 'biasRelu' | 'backward',
  variant: Variant,
): Shader {
  const { batch, size, stride, top, left, inQuads, outQuads } = geometry;
  const backward = mode === 'backward';
  const x = { rows: geometry.rows, columns: geometry.columns, quads: inQuads };
  const y = { rows: geometry.outRows, columns: geometry.outColumns, quads: outQuads };
  const [from, to] = backward ? [y, x] : [x, y];
  const phases = backward ? stride : 1;
  const [down, across] = [Math.ceil(to.rows / phases), Math.ceil(to.columns / phases)];
  const count = batch * down * across;
  const pixels = Math.min(variant.tile[0], Math.ceil(count / 8));
  const quads = tileFor(to.quads, variant.tile[1] / 4);
  const lanes = variant.software ? 8 : 64;

  const loop = sharedLoop(variant, lanes, {
    steps: from.quads,
    reads: 4 * quads,
    address: (k, j) =>
      backward
        ? `weights[tap + (4 * quad + ${j}) * ${outQuads} + ${k}]`
        : `weights[tap + (4 * ${k} + (${j} & 3)) * ${outQuads} + quad + (${j} >> 2)]`,
    body: (read) => `
      ${repeat(pixels, (p) => `let a${p} = select(vec4f(), source[at${p} + k], inside${p});`)}
      ${repeat(quads, (q) => {
        const block = `mat4x4f(${repeat(4, (i) => read(4 * q + i), ', ')})`;
        const products = (p: number) => repeat(4, (i) => `a${p}[${i}] * w${q}[${i}]`, ' + ');
        return `let w${q} = ${backward ? `transpose(${block})` : block};
          ${repeat(pixels, (p) => `sum${p}_${q} = sum${p}_${q} + ${products(p)};`)}`;
      })}`,
  });
  const finish = (p: number, q: number) =>
    mode === 'biasRelu' ? `max(sum${p}_${q} + bias[quad + ${q}], vec4f())` : `sum${p}_${q}`;

  const code = `
    ${extensions(variant)}
    ${operands({ source: 'vec4f', weights: 'vec4f', ...(mode === 'biasRelu' && { bias: 'vec4f' }), result: 'vec4f' })}
    ${main(variant, lanes, 4 * quads)} {
      let quad = min(i32(group.y) * ${quads}, ${to.quads - quads});
      let phase = vec2i(vec2u(group.z / ${phases}, group.z % ${phases}));
      let pixel = (group.x * ${lanes} + lane) * ${pixels};
      ${repeat(
        pixels,
        (p) => `
        let line${p} = (pixel + ${p}) / ${across};
        let image${p} = i32(line${p} / ${down});
        let y${p} = i32(line${p}) - image${p} * ${down};
        let x${p} = i32(pixel + ${p} - line${p} * ${across});`,
      )}
      ${tile(pixels, quads, (p, q) => `var sum${p}_${q} = vec4f();`)}
      for (var ky = (phase.x + ${top}) % ${phases}; ky < ${size}; ky += ${phases}) {
        for (var kx = (phase.y + ${left}) % ${phases}; kx < ${size}; kx += ${phases}) {
          let tap = (ky * ${size} + kx) * ${4 * inQuads * outQuads};
          let shift = ${backward ? `(phase + vec2i(${top} - ky, ${left} - kx)) / ${stride}` : `vec2i(ky - ${top}, kx - ${left})`};
          ${repeat(
            pixels,
            (p) => `
            let row${p} = y${p} * ${backward ? 1 : stride} + shift.x;
            let column${p} = x${p} * ${backward ? 1 : stride} + shift.y;
            let inside${p} = (u32(row${p}) < ${from.rows}) & (u32(column${p}) < ${from.columns});
            let at${p} = ((image${p} * ${from.rows} + row${p}) * ${from.columns} + column${p}) * ${from.quads};`,
          )}
          ${loop}
        }
      }
      ${repeat(
        pixels,
        (p) => `{
        let row = y${p} * ${phases} + phase.x;
        let column = x${p} * ${phases} + phase.y;
        if ((image${p} < ${batch}) & (row < ${to.rows}) & (column < ${to.columns})) {
          let at = ((image${p} * ${to.rows} + row) * ${to.columns} + column) * ${to.quads} + quad;
          ${repeat(quads, (q) => `result[at + ${q}] = ${finish(p, q)};`)}
        }
      }`,
      )}
    }`;
  const workgroups: Shader['workgroups'] = [
    Math.ceil(count / pixels / lanes),
    Math.ceil(to.quads / quads),
    phases ** 2,
  ];
  return { name: backward ? 'input gradient' : 'convolution', code, workgroups };
}

/** Keeps a thread's sums short enough for float32, and its loops within the 65,535 turns that lavapipe allows. */
const MOST_PIXELS_PER_THREAD = 4096;

/** Binds x, dy and [parts, size, size, in, out]. Each part covers some lines of dy, and their sum is the gradient. */
export function filterGradientShader(geometry: Geometry, variant: Variant): Shader & { parts: number } {
  const { batch, rows, columns, inQuads, outRows, outColumns, outQuads, size, stride, top, left } = geometry;
  const filterQuads = size * size * inQuads;
  const depth = Math.min(variant.filterTile[0] / 4, Math.ceil(filterQuads / 8));
  const quads = tileFor(outQuads, variant.filterTile[1] / 4);
  const lanes = 4 * tileFor(Math.ceil(filterQuads / depth / 4), 32);
  const [groupsDown, groupsAcross] = [Math.ceil(filterQuads / depth / lanes), Math.ceil(outQuads / quads)];
  const lines = batch * outRows;
  const wantedParts = (variant.software ? 8 : 16384 / lanes) / (groupsDown * groupsAcross);
  const linesPerPart = Math.ceil(Math.min(lines / Math.ceil(wantedParts), MOST_PIXELS_PER_THREAD / outColumns));
  const parts = Math.ceil(lines / linesPerPart);

  const loop = sharedLoop(variant, lanes, {
    steps: outColumns,
    reads: quads,
    address: (k, j) => `dy[(line * ${outColumns} + ${k}) * ${outQuads} + quad + ${j}]`,
    body: (read) => `
      ${repeat(
        depth,
        (d) => `
        let inside${d} = rowInside${d} & (u32(k * ${stride} + kx${d}) < ${columns});
        let a${d} = select(vec4f(), x[at${d} + k * ${stride * inQuads}], inside${d});`,
      )}
      ${repeat(
        quads,
        (q) => `let b${q} = ${read(q)};
        ${repeat(4 * depth, (i) => `sum${i}_${q} += a${i >> 2}[${i & 3}] * b${q};`)}`,
      )}`,
  });

  const code = `
    ${extensions(variant)}
    ${operands({ x: 'vec4f', dy: 'vec4f', result: 'vec4f' })}
    ${main(variant, lanes, quads)} {
      let quad = min(i32(group.y) * ${quads}, ${outQuads - quads});
      let part = i32(group.z);
      let start = i32(group.x * ${lanes} + lane) * ${depth};
      ${repeat(
        depth,
        (d) => `
        let ky${d} = (start + ${d}) / ${size * inQuads} - ${top};
        let kx${d} = (start + ${d}) / ${inQuads} % ${size} - ${left};
        let channel${d} = (start + ${d}) % ${inQuads};`,
      )}
      ${tile(4 * depth, quads, (i, q) => `var sum${i}_${q} = vec4f();`)}
      for (var line = part * ${linesPerPart}; line < min(${lines}, (part + 1) * ${linesPerPart}); line++) {
        let image = line / ${outRows};
        let row = (line - image * ${outRows}) * ${stride};
        ${repeat(
          depth,
          (d) => `
          let rowInside${d} = u32(row + ky${d}) < ${rows};
          let at${d} = ((image * ${rows} + row + ky${d}) * ${columns} + kx${d}) * ${inQuads} + channel${d};`,
        )}
        ${loop}
      }
      ${repeat(
        depth,
        (d) => `if (start + ${d} < ${filterQuads}) {
        let at = (part * ${filterQuads} + start + ${d}) * ${4 * outQuads} + quad;
        ${tile(4, quads, (i, q) => `result[at + ${i * outQuads + q}] = sum${4 * d + i}_${q};`)}
      }`,
      )}
    }`;
  return { name: 'filter gradient', code, workgroups: [groupsDown, groupsAcross, parts], parts };
}
