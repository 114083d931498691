/** The sample: drawn pictures of a car park beside a marina, with known truth. It is no stand-in for real imagery. */
import { randomLcg } from 'd3-random';
import { type Box, fromBoxFrame } from '../geometry/box';
import type { Point } from '../geometry/point';
import type { Size } from '../geometry/rect';
import type { Pixels } from '../host/host';
import { layOutHarbour, SAMPLE_SIDE } from './harbour/layout';
import { between } from './harbour/paint';
import { paintHarbour } from './harbour/scenery';

export const SAMPLE_CLASSES = ['car', 'boat'] as const;

export interface SampleObject {
  className: (typeof SAMPLE_CLASSES)[number];
  box: Box;
  /** Near the centre, as a person would put it. */
  click: Point;
}

export interface SampleScene extends Size {
  name: string;
  /** What "Try the sample" does with it. A held-out scene is clicked too. */
  role: 'clicked' | 'held out' | 'unlabelled';
  objects: SampleObject[];
  draw: () => Pixels;
}

const SCENES = 12;
const HELD_OUT = 6;
/** Successive turns by this angle spread the quays' directions evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function sampleScene(index: number, count: number): SampleScene {
  const seed = (index + 1) / (count + 1);
  const random = randomLcg(seed);
  const harbour = layOutHarbour(random, 0.5 + index * GOLDEN_ANGLE);
  const clicked = (className: SampleObject['className']) => (box: Box) => {
    const slip = { x: between(random, -0.08, 0.08) * box.w, y: between(random, -0.08, 0.08) * box.h };
    return { className, box, click: fromBoxFrame(box, slip) };
  };
  return {
    name: `drawn-sample-${String(index + 1).padStart(2, '0')}.jpg`,
    width: SAMPLE_SIDE,
    height: SAMPLE_SIDE,
    role: index < HELD_OUT ? 'clicked' : index === HELD_OUT ? 'held out' : 'unlabelled',
    objects: [...harbour.cars.map(clicked('car')), ...harbour.boats.map(clicked('boat'))],
    draw: () => paintHarbour(harbour, randomLcg(1 - seed)),
  };
}

/** Another `count` gives other pictures. */
export const sampleScenes = (count = SCENES): SampleScene[] =>
  Array.from({ length: count }, (_, index) => sampleScene(index, count));
