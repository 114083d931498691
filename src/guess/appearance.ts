/** Cues from the pixels in and round a box that tell whether it holds one whole object. */
import type { Box } from '../geometry/box';
import { type Chip, pixelAt, SHADES } from './chip';

/** The inside is sampled on a grid of this many points along and across, and each side at `ALONG` places. */
const ALONG = 14;
const ACROSS = 8;
const INSIDE = ALONG * ACROSS;
/** Each side is sampled at these depths, outward, in steps that follow the box's size. */
const DEPTHS = [-1, 0, 1, 2.5];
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
  const out: Record<string, number> = body;
  const [a, b, c, d] = sides;
  for (const [key, k1, k2, k3, k4] of KEYS) {
    out[k1] = (a[key] + b[key]) / 2;
    out[k2] = (c[key] + d[key]) / 2;
    out[k3] = Math.min(a[key], b[key], c[key], d[key]);
    out[k4] = Math.max(a[key], b[key], c[key], d[key]);
  }
  return out;
}
const KEYS = (
  [
    'edge',
    'peakEdge',
    'crossing',
    'clutter',
    'step',
    'steadyStep',
    'spill',
    'touch',
    'fill',
    'standoutBeyond',
    'standoutTouch',
    'runOn',
  ] as const
).map((key) => [key, key + 'Flank', key + 'End', key + 'Min', key + 'Max'] as const);

function sample({ cx, cy, w, h }: Box, cos: number, sin: number): void {
  const at = (u: number, v: number) => pixelAt(cx + u * cos - v * sin, cy + u * sin + v * cos);
  const step = Math.max(1.3, 0.075 * Math.sqrt(w * h));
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
      if (k === 3 || k === 4) core += belonging(shade[i]);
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
  for (let n = 0; n < border.length; n += 4) lightOut += colour[0][border[n + 2]] + colour[0][border[n + 3]];
  const floor = chance + 0.1 * INSIDE;
  return {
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
    runOn = 0;
  for (let n = side * PER_SIDE; n < (side + 1) * PER_SIDE; n += DEPTHS.length) {
    const within = border[n];
    const on = border[n + 1];
    const near = border[n + 2];
    const far = border[n + 3];
    const facing = Math.abs(edgeX[on] * normalX + edgeY[on] * normalY);
    edge += facing;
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
