/**
 * Where everything stands in one picture. It is laid out in the shore's frame: x runs along the quay, the water lies
 * at y > 0, and the car park at y < 0. Lengths are in pixels.
 */
import { range, shuffler } from 'd3-array';
import { type Box, cornersOf, fromBoxFrame } from '../../geometry/box';
import { rectContains } from '../../geometry/rect';
import { between, oneOf, type Random } from './paint';

export const SAMPLE_SIDE = 512;

/** Past every corner of the picture. */
const REACH = 450;
const BAY = { width: 28, depth: 48 };
const AISLE = 44;
const QUAY = 14;
const VERGE = 24;
const BERTH = 33;
const JETTY = { width: 9, spacing: 168 };

export interface Harbour {
  water: Box;
  quay: Box;
  verge: Box;
  bayLines: Box[];
  jetties: Box[];
  trees: Box[];
  cars: Box[];
  boats: Box[];
}

/** A box in the picture, from its place in the shore's frame. */
export type Frame = (x: number, y: number, w: number, h: number, angle?: number) => Box;

export const frameOf =
  (parent: Box): Frame =>
  (x, y, w, h, angle = 0) => {
    const centre = fromBoxFrame(parent, { x, y });
    return { cx: centre.x, cy: centre.y, w, h, angle: parent.angle + angle };
  };

function carPark(random: Random, place: Frame): { bayLines: Box[]; spaces: Box[] } {
  const bayLines: Box[] = [];
  const spaces: Box[] = [];
  for (let middle = -QUAY - VERGE - BAY.depth - 4; middle > -REACH; middle -= 2 * BAY.depth + AISLE) {
    const slant = oneOf(random, [0, 0, -0.45, 0.45]);
    const pitch = BAY.width / Math.cos(slant);
    const angle = Math.PI / 2 + slant;
    bayLines.push(place(0, middle, 2 * REACH, 1.2));
    for (const x of range(-REACH, REACH, pitch)) {
      bayLines.push(place(x, middle, (2 * BAY.depth - 6) / Math.cos(slant), 1.2, angle));
      for (const side of [-1, 1]) {
        const y = side * (BAY.depth / 2 + between(random, 0.5, 3));
        const along = x + pitch / 2 - y * Math.tan(slant) + between(random, -1.2, 1.2);
        const length = between(random, 33, 44);
        const turn = oneOf(random, [0, Math.PI]) + between(random, -0.08, 0.08);
        spaces.push(place(along, middle + y, length, 8 + length * 0.24, angle + turn));
      }
    }
  }
  return { bayLines, spaces };
}

function marina(random: Random, place: Frame): { jetties: Box[]; berths: Box[] } {
  const jetties: Box[] = [];
  const berths: Box[] = [];
  for (const x of range(-REACH + random() * JETTY.spacing, REACH, JETTY.spacing)) {
    jetties.push(place(x, REACH / 2, REACH, JETTY.width, Math.PI / 2));
    for (const y of range(24, REACH, BERTH)) {
      for (const side of [-1, 1]) {
        const length = between(random, 38, 60);
        const out = side * (JETTY.width / 2 + between(random, 4, 8) + length / 2);
        const turn = oneOf(random, [0, Math.PI]) + between(random, -0.16, 0.16);
        berths.push(place(x + out, y + between(random, -1.5, 1.5), length, 5 + length * 0.25, turn));
      }
    }
  }
  return { jetties, berths };
}

/** Takes about half of the places that lie wholly in the picture, so that no object is cut by its edge. */
function occupy(random: Random, places: Box[]): Box[] {
  const inside = { x: 2, y: 2, width: SAMPLE_SIDE - 4, height: SAMPLE_SIDE - 4 };
  const visible = places.filter((box) => cornersOf(box).every((corner) => rectContains(inside, corner)));
  return shuffler(random)(visible).slice(0, Math.round(visible.length * between(random, 0.46, 0.56)));
}

/** `angle` is the direction of the quay. */
export function layOutHarbour(random: Random, angle: number): Harbour {
  const centre = { cx: SAMPLE_SIDE / 2, cy: SAMPLE_SIDE / 2, w: 1, h: 1, angle };
  const place = frameOf(frameOf(centre)(0, between(random, -40, 70), 1, 1));
  const { bayLines, spaces } = carPark(random, place);
  const { jetties, berths } = marina(random, place);
  const trees = range(-REACH, REACH, 62).map((x) => {
    const crown = between(random, 20, 32);
    return place(x + between(random, -16, 16), -QUAY - VERGE / 2 + between(random, -2, 4), crown, crown);
  });
  return {
    water: place(0, REACH / 2, 2 * REACH, REACH),
    quay: place(0, -QUAY / 2, 2 * REACH, QUAY),
    verge: place(0, -QUAY - VERGE / 2, 2 * REACH, VERGE),
    bayLines,
    jetties,
    trees,
    cars: occupy(random, spaces),
    boats: occupy(random, berths),
  };
}
