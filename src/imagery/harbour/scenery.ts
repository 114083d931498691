import type { Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import { blankPixels } from '../pixels';
import { frameOf, type Harbour, SAMPLE_SIDE } from './layout';
import {
  between,
  castShadow,
  type Colour,
  type Noise,
  oneOf,
  type Outline,
  paint,
  type Random,
  rounded,
  shaded,
  valueNoise,
} from './paint';
import { paintBoat, paintCar } from './vehicles';

const WATERS: Colour[] = [
  [30, 88, 108],
  [36, 98, 104],
  [28, 76, 110],
];

/** Broad stains and fine grain, each with a strength. */
const mottled = (noise: Noise, stains: number, grain: number) => (x: number, y: number) =>
  1 + stains * noise(x / 47, y / 47) + grain * noise(x / 1.7, y / 1.7);

function paintGround(pixels: Pixels, harbour: Harbour, sun: Point, random: Random, noise: Noise): void {
  const { water, quay, verge } = harbour;
  const land = frameOf(water)(0, -water.h, water.w, water.h);
  const ripples = (x: number, y: number) =>
    1 + 0.12 * noise(x / 90, y / 90) + 0.06 * noise((x + y) / 13, (x - y) / 3.5);
  paint(pixels, land, {
    colour: shaded([98, 100, 104], between(random, 0.9, 1.15)),
    texture: mottled(noise, 0.07, 0.05),
  });
  paint(pixels, water, { colour: oneOf(random, WATERS), texture: ripples });
  for (const line of harbour.bayLines) {
    paint(pixels, line, { colour: [222, 222, 214], opacity: 0.5, texture: mottled(noise, 0.1, 0.15) });
  }
  paint(pixels, verge, { colour: [96, 128, 66], texture: mottled(noise, 0.14, 0.12) });
  for (const jetty of harbour.jetties) {
    castShadow(pixels, jetty, rounded(0), sun, 1.6);
    paint(pixels, jetty, { colour: [158, 134, 104], texture: mottled(noise, 0.08, 0.12) });
  }
  castShadow(pixels, quay, rounded(0), sun, 1.6);
  paint(pixels, quay, { colour: [190, 182, 166], texture: mottled(noise, 0.05, 0.05) });
}

export function paintHarbour(harbour: Harbour, random: Random): Pixels {
  const pixels = blankPixels({ width: SAMPLE_SIDE, height: SAMPLE_SIDE });
  pixels.data.fill(255);
  const noise = valueNoise(random);
  const bearing = between(random, 0, 2 * Math.PI);
  const sun = { x: Math.cos(bearing), y: Math.sin(bearing) };
  paintGround(pixels, harbour, sun, random, noise);
  for (const tree of harbour.trees) {
    const crown: Outline = (x, y, { w }) => Math.hypot(x, y) - w / 2 + 2 + 2 * noise(tree.cx + x / 4, y / 4);
    const leaves = (x: number, y: number) =>
      1 + 0.28 * noise(x / 2.6, y / 2.6) - ((x - tree.cx) * sun.x + (y - tree.cy) * sun.y) / tree.w;
    castShadow(pixels, tree, crown, sun, 5);
    paint(pixels, tree, { colour: [56, 96, 48], outline: crown, texture: leaves });
  }
  for (const car of harbour.cars) paintCar(pixels, car, sun, random);
  for (const boat of harbour.boats) paintBoat(pixels, boat, sun, random);
  return pixels;
}
