/** Proposes boxes for one mark at every likely scale, scores them, and nudges the best to score higher. */
import { greatest, max, min, range } from 'd3-array';
import { transformBox } from '../geometry/affine';
import { type Box, fromBoxFrame, longSideFirst } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { distance } from '../geometry/point';
import type { ImageRef, Imagery } from '../imagery/imagery';
import { type Chip, readChip, SIDE } from './chip';
import { inscribedBoxes } from './inscribed';
import type { Layout } from './layout';
import type { Mark } from './mark';
import { Probes } from './probes';
import { mainAngles, rectangleBoxes } from './rectangles';
import { regionBoxes } from './regions';
import { type Cues, cuesOf, scoreOf } from './score';
import { spreadOut } from './usual';

export interface Candidate {
  /** In image pixels, long side first. */
  box: Box;
  cues: Cues;
  score: number;
}

type Judge = (box: Box) => Candidate;

/** The sides of chips in image pixels. They suit objects from about 6 to 3,000 pixels long. */
const SPANS = range(8).map((doublings) => 32 * 2 ** doublings);
/** A box is judged on the narrowest chip of which it takes at most this share, so that there is ground round it. */
const MOST_OF_CHIP = 0.7;
const CLIMBS = 5;

export async function search(imagery: Imagery, image: ImageRef, mark: Mark, layout: Layout): Promise<Candidate[]> {
  const { click, upright } = mark;
  const spans = upright ? [Math.hypot(upright.width, upright.height) / MOST_OF_CHIP] : spansFor(image, layout);
  const chips = await Promise.all(spans.map((span) => readChip(imagery, image, click, span)));
  const views = chips.map((chip) => new Probes(chip));
  const viewOf = (box: Box) => views.find(({ chip }) => box.w <= MOST_OF_CHIP * chip.span) ?? views[views.length - 1];
  const candidates: Candidate[] = [];
  const judge: Judge = (proposed) => {
    const box = longSideFirst(proposed);
    const cues = cuesOf(box, layout, viewOf(box));
    const candidate = { box, cues, score: scoreOf(box, cues) };
    candidates.push(candidate);
    return candidate;
  };
  if (upright) return inscribedBoxes(upright).map(judge);
  [...chips.flatMap(boxesOn), ...boxesLikePeers(layout, (box) => viewOf(box).chip)].forEach(judge);
  for (const start of unlikeBest(candidates)) climb(start, judge);
  return candidates;
}

function spansFor(image: ImageRef, { click, kin, peers }: Layout): number[] {
  // Even ships moored side by side are seldom 12 times as long as their clicks are apart.
  let longest = Math.min(
    Math.max(image.width, image.height),
    12 * (kin.length > 1 ? distance(kin[1], click) : Infinity),
  );
  let shortest = 0;
  const lengths = peers.nearby.map(({ box }) => box.w);
  if (lengths.length >= 5) {
    longest = Math.min(longest, 2 * (max(lengths) ?? 0));
    shortest = Math.min(longest, (min(lengths) ?? 0) / 1.5);
  }
  const spanOf = (length: number) => SPANS.find((span) => length <= MOST_OF_CHIP * span) ?? SPANS[SPANS.length - 1];
  return SPANS.filter((span) => span >= spanOf(shortest) && span <= spanOf(longest));
}

function boxesOn(chip: Chip): Box[] {
  const onFlatGround = { cx: SIDE / 2, cy: SIDE / 2, w: 0.45 * SIDE, h: 0.45 * SIDE, angle: 0 };
  return [...regionBoxes(chip), ...rectangleBoxes(chip), onFlatGround].map((box) => transformBox(chip.toImage, box));
}

/** Other boxes of the class, moved to the click and turned to the edges there. */
function boxesLikePeers({ click, peers }: Layout, chipFor: (box: Box) => Chip): Box[] {
  const anglesOn = new Map<Chip, number[]>();
  return [...peers.nearby.slice(0, 5), ...spreadOut(peers.drawn, 5), ...spreadOut(peers.anywhere, 4)].flatMap(
    ({ box }) => {
      const chip = chipFor(box);
      const angles = anglesOn.get(chip) ?? mainAngles(chip).flatMap((angle) => [angle, angle + Math.PI / 2]);
      anglesOn.set(chip, angles);
      return [box.angle, ...angles].map((angle) => ({ ...box, cx: click.x, cy: click.y, angle }));
    },
  );
}

function unlikeBest(candidates: Candidate[]): Candidate[] {
  const best: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score)) {
    if (best.every(({ box }) => iou(box, candidate.box) < 0.65)) best.push(candidate);
    if (best.length === CLIMBS) break;
  }
  return best;
}

/** Moves one side at a time, or turns the box, in ever smaller steps. */
function climb(start: Candidate, judge: Judge): void {
  let best = start;
  for (const step of [0.16, 0.08, 0.04]) {
    for (const move of MOVES) {
      best = greatest([best, judge(move(best.box, step)), judge(move(best.box, -step))], ({ score }) => score) ?? best;
    }
  }
}

const pushSide = (x: number, y: number) => (box: Box, step: number) => {
  const centre = fromBoxFrame(box, { x: (x * step * box.w) / 2, y: (y * step * box.h) / 2 });
  return { ...box, cx: centre.x, cy: centre.y, w: box.w * (1 + x * x * step), h: box.h * (1 + y * y * step) };
};
const turn = (box: Box, step: number): Box => ({ ...box, angle: box.angle + (1.5 * step * box.h) / box.w });
const MOVES = [turn, pushSide(0, -1), pushSide(0, 1), pushSide(-1, 0), pushSide(1, 0)];
