/** Cars and boats from above. Each fills its box exactly, and faces along its side w. */
import type { Box } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import type { Pixels } from '../../host/host';
import { frameOf } from './layout';
import {
  between,
  type Brush,
  castShadow,
  type Colour,
  oneOf,
  type Outline,
  paint,
  type Random,
  rounded,
  shaded,
} from './paint';

const CAR_PAINTS: Colour[] = [
  [232, 233, 230],
  [226, 228, 232],
  [178, 184, 190],
  [34, 37, 44],
  [176, 42, 40],
  [44, 84, 156],
  [214, 172, 58],
  [40, 110, 96],
  [150, 186, 208],
];
const HULL_PAINTS: Colour[] = [
  [240, 240, 234],
  [232, 236, 240],
  [226, 218, 198],
];
const DECK_PAINTS: Colour[] = [
  [184, 146, 100],
  [204, 208, 208],
  [196, 170, 128],
  [58, 96, 158],
  [166, 62, 52],
];
const GLASS: Colour = [26, 36, 48];

/** A flat stern, and sides that curve in to the bow. */
const hull: Outline = (x, y, { w, h }) => {
  const fromWidest = x / w + 0.08;
  const narrowing = fromWidest > 0 ? (fromWidest / 0.58) ** 2.6 * 0.92 : fromWidest ** 2;
  return Math.max(Math.abs(y) - (h / 2) * (1 - narrowing), Math.abs(x) - w / 2);
};

/** Paints a part of `box`, whose place and size are given as shares of the box's sides. */
const partsOf = (pixels: Pixels, box: Box) => (x: number, y: number, w: number, h: number, brush: Brush) =>
  paint(pixels, frameOf(box)(x * box.w, y * box.h, w * box.w, h * box.h), brush);

export function paintCar(pixels: Pixels, box: Box, sun: Point, random: Random): void {
  const part = partsOf(pixels, box);
  const colour = oneOf(random, CAR_PAINTS);
  const [cabin, length] = oneOf(random, [
    [-0.06, 0.6],
    [-0.12, 0.68],
  ]);
  castShadow(pixels, box, rounded(5), sun, 2.4);
  part(0, 0, 1, 1, { colour: shaded(colour, 0.8), outline: rounded(4.5) });
  part(0, 0, 0.93, 0.76, { colour, outline: rounded(4), blur: 3 });
  part(cabin, 0, length, 0.8, { colour: GLASS, outline: rounded(4), opacity: 0.92 });
  part(cabin - 0.03, 0, length - 0.27, 0.66, { colour: shaded(colour, 1.07), outline: rounded(2) });
  if (random() < 0.3) part(cabin + 0.03, 0, 0.13, 0.42, { colour: GLASS, outline: rounded(1), opacity: 0.8 });
  for (const side of [-0.31, 0.31]) {
    part(0.45, side, 0.05, 0.18, { colour: [250, 248, 230], opacity: 0.8 });
    part(-0.47, side, 0.035, 0.18, { colour: [170, 24, 24], opacity: 0.8 });
  }
}

export function paintBoat(pixels: Pixels, box: Box, sun: Point, random: Random): void {
  const part = partsOf(pixels, box);
  const colour = oneOf(random, HULL_PAINTS);
  const deck = oneOf(random, DECK_PAINTS);
  const cabin = between(random, -0.06, 0.06);
  castShadow(pixels, box, hull, sun, 2.4);
  part(0, 0, 1, 1, { colour, outline: hull });
  part(-0.01, 0, 0.88, 0.74, { colour: deck, outline: hull });
  part(-0.33, 0, 0.18, 0.46, { colour: shaded(deck, 0.62), outline: rounded(1.5) });
  part(cabin, 0, 0.38, 0.56, { colour: GLASS, outline: rounded(3), opacity: 0.85 });
  part(cabin - 0.035, 0, 0.31, 0.5, { colour, outline: rounded(2) });
  if (random() < 0.5) part(-0.12, 0, 0.48, 0.11, { colour: oneOf(random, DECK_PAINTS) });
  else part(0.27, 0, 0.06, 0.18, { colour: GLASS, opacity: 0.6 });
}
