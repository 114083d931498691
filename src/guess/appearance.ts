/** Cues from the pixels in and round a box that tell whether it holds one whole object. */
import type { Box } from '../geometry/box';
import { type Chip, pixelAt, SHADES } from './chip';

/** The inside is sampled on a grid of this many points along and across, and each side at `ALONG` places. */
const ALONG = 14;
const ACROSS = 10;
const INSIDE = ALONG * ACROSS;
/** Each side is sampled at these depths, outward, in steps that follow the box's size. */
const DEPTHS = [-1, 0, 1, 2.5, -2];
const PER_SIDE = ALONG * DEPTHS.length;

// Reused, since a guess looks at about a thousand boxes.
const inside = new Int32Array(INSIDE);
const border = new Int32Array(4 * PER_SIDE);
const shadesIn = new Float32Array(SHADES);
const shadesOut = new Float32Array(SHADES);

export type Appearance = ReturnType<typeof appearanceOf>;

/** `box` is in the chip's pixels, long side first. */
export function appearanceOf(chip: Chip, box: Box) {
  const cos = Math.cos(box.angle);
  const sin = Math.sin(box.angle);
  sample(box, cos, sin);
  countShades(chip);
  const body = bodyCues(chip, cos, sin);
  const sides = [
    sideCues(chip, 0, -sin, cos),
    sideCues(chip, 1, -sin, cos),
    sideCues(chip, 2, cos, sin),
    sideCues(chip, 3, cos, sin),
  ];
  const out: number[] = Object.values(body);
  NAMES.body ??= Object.keys(body);
  NAMES.side ??= Object.keys(sides[0]).flatMap((k) => [k + 'Flank', k + 'End', k + 'Min', k + 'Max']);
  const [a, b, c, d] = sides.map((x) => Object.values(x));
  for (let key = 0; key < a.length; key++)
    out.push(
      (a[key] + b[key]) / 2,
      (c[key] + d[key]) / 2,
      Math.min(a[key], b[key], c[key], d[key]),
      Math.max(a[key], b[key], c[key], d[key]),
    );
  return out;
}
export const NAMES = {} as Record<string, string[]>;
function sample({ cx, cy, w, h }: Box, cos: number, sin: number): void {
  const at = (u: number, v: number) => pixelAt(cx + u * cos - v * sin, cy + u * sin + v * cos);
  const step = Math.max(1, 0.06 * Math.sqrt(w * h));
  for (let n = 0; n < ALONG; n++) {
    const share = (n + 0.5) / ALONG - 0.5;
    for (let k = 0; k < ACROSS; k++) inside[n * ACROSS + k] = at(share * w, ((k + 0.5) / ACROSS - 0.5) * h);
    for (let k = 0; k < DEPTHS.length; k++) {
      const depth = DEPTHS[k] * step;
      const place = n * DEPTHS.length + k;
      border[place] = at(share * w, -h / 2 - depth);
      border[place + PER_SIDE] = at(share * w, h / 2 + depth);
      border[place + 2 * PER_SIDE] = at(-w / 2 - depth, share * h);
      border[place + 3 * PER_SIDE] = at(w / 2 + depth, share * h);
    }
  }
}

function countShades({ shade }: Chip): void {
  shadesIn.fill(0);
  shadesOut.fill(0);
  for (let n = 0; n < INSIDE; n++) shadesIn[shade[inside[n]]]++;
  for (let n = 0; n < border.length; n += DEPTHS.length) {
    shadesOut[shade[border[n + 2]]]++;
    shadesOut[shade[border[n + 3]]]++;
  }
}

/** From 0 to 1: how much more a shade belongs to the inside than to the ground just outside. */
const belonging = (shade: number): number => shadesIn[shade] / (shadesIn[shade] + shadesOut[shade] + 1);

function difference({ colour }: Chip, i: number, j: number): number {
  return (
    Math.abs(colour[0][i] - colour[0][j]) +
    Math.abs(colour[1][i] - colour[1][j]) +
    Math.abs(colour[2][i] - colour[2][j])
  );
}

function bodyCues(chip: Chip, cos: number, sin: number) {
  const { edgeX, edgeY, standout, shade, valid, colour } = chip;
  let along = 0,
    across = 0,
    stands = 0,
    distinct = 0,
    seen = 0,
    light = 0,
    core = 0,
    aligned = 0,
    energy = 0;
  let mirror = 0,
    flip = 0,
    chance = 0,
    mirrorEdge = 0,
    flipEdge = 0,
    lengthwise = 0;
  for (let n = 0; n < ALONG; n++) {
    for (let k = 0; k < ACROSS; k++) {
      const i = inside[n * ACROSS + k];
      const u = edgeX[i] * cos + edgeY[i] * sin;
      const v = edgeY[i] * cos - edgeX[i] * sin;
      along += Math.abs(v);
      across += Math.abs(u);
      aligned += Math.abs(u * u - v * v);
      energy += u * u + v * v;
      stands += standout[i];
      distinct += belonging(shade[i]);
      if (k === 4 || k === 5) core += belonging(shade[i]);
      seen += valid[i];
      light += colour[0][i];
      if (k >= ACROSS / 2) continue;
      const j = inside[n * ACROSS + ACROSS - 1 - k];
      mirror += difference(chip, i, j);
      mirrorEdge += u * (edgeX[j] * cos + edgeY[j] * sin) - v * (edgeY[j] * cos - edgeX[j] * sin);
      const kk = n & 1 ? k : ACROSS - 1 - k;
      const p = inside[n * ACROSS + kk];
      const q = inside[(ALONG - 1 - n) * ACROSS + (n < ALONG / 2 ? kk : ACROSS - 1 - kk)];
      const p2 = n < ALONG / 2 ? p : inside[n * ACROSS + ACROSS - 1 - kk];
      flip += difference(chip, p2, q);
      flipEdge +=
        -(edgeX[p2] * cos + edgeY[p2] * sin) * (edgeX[q] * cos + edgeY[q] * sin) +
        (edgeY[p2] * cos - edgeX[p2] * sin) * (edgeY[q] * cos - edgeX[q] * sin);
      chance += difference(chip, p, inside[((n + 5) % ALONG) * ACROSS + ((kk + 3) % ACROSS)]);
      lengthwise += difference(chip, p, inside[((n + 3) % ALONG) * ACROSS + kk]);
    }
  }
  let lightOut = 0;
  for (let n = 0; n < border.length; n += 5) lightOut += colour[0][border[n + 2]] + colour[0][border[n + 3]];
  let rimMirror = 0,
    outMirror = 0,
    profile = 0,
    cross = 0,
    corners = 0,
    spineStep = 0,
    diag = 0,
    endMirror = 0;
  for (let n = 0; n < PER_SIDE; n += 5) {
    rimMirror += difference(chip, border[n], border[n + PER_SIDE]);
    outMirror += difference(chip, border[n + 2], border[n + 2 + PER_SIDE]);
    endMirror += difference(chip, border[n + 2 * PER_SIDE], border[n + 3 * PER_SIDE]);
  }
  for (let k = 0; k < ACROSS / 2; k++)
    for (const c of colour) {
      let t = 0;
      for (let n = 0; n < ALONG; n++) t += c[inside[n * ACROSS + k]] - c[inside[n * ACROSS + ACROSS - 1 - k]];
      profile += Math.abs(t);
    }
  let weakest = 1,
    waist = 0,
    spineLight = 0,
    waistLight = 0;
  for (let n = 0; n < ALONG; n += 2) {
    let t = 0;
    for (let k = 0; k < 2 * ACROSS; k++) t += belonging(shade[inside[n * ACROSS + k]]);
    weakest = Math.min(weakest, t / 2 / ACROSS);
  }
  for (let k = 0; k < ACROSS; k++) {
    waist += belonging(shade[inside[6 * ACROSS + k]]) + belonging(shade[inside[7 * ACROSS + k]]);
    waistLight += colour[0][inside[6 * ACROSS + k]] + colour[0][inside[7 * ACROSS + k]];
  }
  for (let n = 0; n < ALONG; n++) {
    spineLight += colour[0][inside[n * ACROSS + 4]] + colour[0][inside[n * ACROSS + 5]];
    diag +=
      belonging(shade[inside[n * ACROSS + (((n * ACROSS) / ALONG) | 0)]]) +
      belonging(shade[inside[n * ACROSS + ACROSS - 1 - (((n * ACROSS) / ALONG) | 0)]]);
  }
  for (const i of [0, ACROSS - 1, INSIDE - ACROSS, INSIDE - 1]) {
    corners += belonging(shade[inside[i]]);
    cross += standout[inside[i]];
  }
  const floor = chance + 0.1 * INSIDE;
  return {
    rimMirror: Math.log(rimMirror / ALONG + 0.2),
    outMirror: Math.log(outMirror / ALONG + 0.2),
    endMirror: Math.log(endMirror / ALONG + 0.2),
    profile: profile / floor,
    weakest,
    waist: waist / 2 / ACROSS,
    corners: corners / 4,
    cornerStand: cross / 4,
    diag: diag / 2 / ALONG,
    spineLight: Math.tanh(Math.max(spineLight / 2 / ALONG, waistLight / 2 / ACROSS) - light / INSIDE),
    bestMirror: (chance - Math.min(mirror, flip)) / floor,
    bestMirrorEdge: (2 * Math.max(mirrorEdge, flipEdge)) / (energy + 1),
    logMirror: Math.log(mirror / INSIDE + 0.05),
    along: along / INSIDE,
    across: across / INSIDE,
    aligned: aligned / (energy + 1),
    standout: stands / INSIDE,
    distinct: distinct / INSIDE,
    core: core / ALONG / 2,
    unseen: 1 - seen / INSIDE,
    brighter: Math.tanh((light - lightOut) / INSIDE),
    contrast: Math.abs(Math.tanh((light - lightOut) / INSIDE)),
    mirror: (chance - mirror) / floor,
    flip: (chance - flip) / floor,
    lengthwise: (chance - lengthwise) / floor,
    mirrorEdge: (2 * mirrorEdge) / (energy + 1),
    flipEdge: (2 * flipEdge) / (energy + 1),
    variety: Math.log(floor / INSIDE),
    busy: Math.log(energy / INSIDE + 0.01),
  };
}

function sideCues(chip: Chip, side: number, normalX: number, normalY: number) {
  const { edgeX, edgeY, standout, shade, colour } = chip;
  let edge = 0,
    peakEdge = 0,
    crossing = 0,
    clutter = 0,
    step = 0,
    s0 = 0,
    s1 = 0,
    s2 = 0,
    spill = 0,
    touch = 0,
    fill = 0,
    beyond = 0,
    standoutTouch = 0,
    runOn = 0,
    edgeIn = 0,
    edgeOut = 0,
    lin = 0,
    lout = 0,
    signed = 0,
    midFill = 0,
    crossOn = 0,
    crossIn = 0,
    innerStep = 0,
    outerStep = 0,
    standIn = 0,
    midEdge = 0;
  for (let n = side * PER_SIDE; n < (side + 1) * PER_SIDE; n += DEPTHS.length) {
    const within = border[n];
    const on = border[n + 1];
    const near = border[n + 2];
    const far = border[n + 3];
    const facing = Math.abs(edgeX[on] * normalX + edgeY[on] * normalY);
    edge += facing;
    const deep = border[n + 4];
    const place = (n - side * PER_SIDE) / DEPTHS.length;
    edgeIn += Math.abs(edgeX[deep] * normalX + edgeY[deep] * normalY);
    edgeOut += Math.abs(edgeX[near] * normalX + edgeY[near] * normalY);
    signed += edgeX[on] * normalX + edgeY[on] * normalY;
    crossOn += Math.abs(edgeX[on] * normalY - edgeY[on] * normalX);
    crossIn += Math.abs(edgeX[within] * normalY - edgeY[within] * normalX);
    lin += colour[0][within];
    lout += colour[0][near];
    innerStep += difference(chip, within, deep);
    outerStep += difference(chip, near, far);
    standIn += standout[within];
    if (place >= 5 && place < 9) {
      midFill += belonging(shade[within]) - belonging(shade[near]);
      midEdge += facing;
    }
    if (facing > peakEdge) peakEdge = facing;
    const out = edgeX[near] * normalY - edgeY[near] * normalX;
    crossing += Math.abs(out);
    runOn += Math.max(0, out * (edgeX[within] * normalY - edgeY[within] * normalX));
    clutter += Math.abs(edgeX[far] * normalX + edgeY[far] * normalY);
    step += difference(chip, within, near);
    s0 += colour[0][within] - colour[0][near];
    s1 += colour[1][within] - colour[1][near];
    s2 += colour[2][within] - colour[2][near];
    spill += belonging(shade[near]) + belonging(shade[far]);
    const own = belonging(shade[within]);
    fill += own;
    if (own > touch) touch = own;
    beyond += standout[near] + standout[far];
    standoutTouch = Math.max(standoutTouch, standout[within] - standout[far]);
  }
  return {
    edge: Math.log(edge / ALONG + 0.05),
    peakEdge,
    edgeIn: Math.log(edgeIn / ALONG + 0.05),
    edgeOut: Math.log(edgeOut / ALONG + 0.05),
    dark: Math.max(0, -lin / ALONG - 0.3),
    lightOut: Math.tanh((lin - lout) / ALONG),
    signed: Math.abs(signed) / ALONG,
    midFill: midFill / 4,
    midEdge: midEdge / 4,
    crossOn: Math.log(crossOn / ALONG + 0.05),
    crossIn: Math.log(crossIn / ALONG + 0.05),
    innerStep: Math.log(innerStep / ALONG + 0.2),
    outerStep: Math.log(outerStep / ALONG + 0.2),
    standIn: standIn / ALONG,
    tint: Math.log((Math.abs(s1) + Math.abs(s2)) / ALONG + 0.1),
    crossing: Math.log(crossing / ALONG + 0.05),
    runOn: Math.sqrt(runOn / ALONG),
    clutter: Math.log(clutter / ALONG + 0.05),
    step: Math.log(step / ALONG + 0.2),
    steadyStep: (Math.abs(s0) + Math.abs(s1) + Math.abs(s2)) / (step + 0.2 * ALONG),
    spill: spill / ALONG / 2,
    touch,
    fill: fill / ALONG,
    standoutBeyond: beyond / ALONG / 2,
    standoutTouch,
  };
}
