/** Proposes boxes for one mark at every likely scale, scores them, and tries small changes to the best. */
import { range } from 'd3-array';
import { transformBox } from '../geometry/affine';
import { type Box, boxFromRect, longSideFirst } from '../geometry/box';
import { iou } from '../geometry/overlap';
import { distance } from '../geometry/point';
import { squareAround } from '../geometry/rect';
import type { ImageRef, Imagery } from '../imagery/imagery';
import { type Chip, readChip } from './chip';
import { climb } from './climb';
import { inscribedBoxes } from './inscribed';
import type { Layout } from './layout';
import type { Mark } from './mark';
import { Probes } from './probes';
import { rectangleBoxes } from './rectangles';
import { regionBoxes } from './regions';
import { type Cues, cuesOf, scoreOf } from './score';
import { spreadOut } from './usual';

export interface Candidate {
  /** In image pixels, long side first. */
  box: Box;
  cues: Cues;
  score: number;
}

/** What has been read round one mark, by span: a chip, and the boxes that it proposes. A second search reuses it. */
export type Seen = Map<number, { chip: Chip; boxes?: Box[] }>;

/** The sides of chips in image pixels. They suit objects from about 6 to 2,000 pixels long. */
const SPANS = range(8).map((doublings) => 24 * 2 ** doublings);
/** A box is judged on the narrowest chip of which it takes at most this share, so that there is ground round it. */
const MOST_OF_CHIP = 0.7;
const CLIMBS = 4;

export async function search(
  imagery: Imagery,
  image: ImageRef,
  mark: Mark,
  layout: Layout,
  seen: Seen = new Map(),
): Promise<Candidate[]> {
  const { click, upright } = mark;
  const spans = upright ? [spanFor(Math.hypot(upright.width, upright.height))] : likelySpans(image, layout);
  const views = await Promise.all(
    spans.map(async (span) => seen.get(span) ?? { chip: await readChip(imagery, image, click, span) }),
  );
  for (const view of views) seen.set(view.chip.span, view);
  const probes = views.map(({ chip }) => new Probes(chip));
  const probesFor = ({ w }: Box) =>
    probes.find(({ chip }) => w <= MOST_OF_CHIP * chip.span) ?? probes[probes.length - 1];
  const judge = (proposed: Box): Candidate => {
    const box = longSideFirst(proposed);
    const cues = cuesOf(box, layout, probesFor(box));
    return { box, cues, score: scoreOf(box, cues) };
  };
  if (upright) return inscribedBoxes(upright).map(judge);

  const proposals = [
    ...views.flatMap((view) => (view.boxes ??= boxesOn(view.chip))),
    ...boxesLikePeers(layout, (box) => probesFor(box).chip),
    // Flat ground proposes nothing else.
    boxFromRect(squareAround(click, spans[0] / 2)),
  ].map(judge);
  return [...proposals, ...unlikeBest(proposals).flatMap((start) => climb(start, judge))];
}

const spanFor = (length: number) => SPANS.find((span) => length <= MOST_OF_CHIP * span) ?? SPANS[SPANS.length - 1];

/** Chips are most of the cost, so those that the layout rules out are not read. */
function likelySpans(image: ImageRef, { click, kin, peers }: Layout): number[] {
  // Even ships moored side by side are seldom 12 times as long as their clicks are apart.
  const room = Math.min(Math.max(image.width, image.height), kin.length > 1 ? 12 * distance(kin[1], click) : Infinity);
  const lengths = peers.nearby.map(({ box }) => box.w);
  const [shortest, longest] =
    lengths.length >= 5 ? [Math.min(...lengths) / 1.3, Math.max(...lengths) * 1.8] : [0, Infinity];
  const [narrowest, widest] = [shortest, longest].map((length) => spanFor(Math.min(length, room)));
  return SPANS.filter((span) => span >= narrowest && span <= widest);
}

const boxesOn = (chip: Chip): Box[] =>
  [...regionBoxes(chip), ...rectangleBoxes(chip)].map((box) => transformBox(chip.toImage, box));

/** Other boxes of the class, moved to the click, as they are and turned to the edges there. */
function boxesLikePeers({ click, peers }: Layout, chipFor: (box: Box) => Chip): Box[] {
  const models = [...peers.nearby.slice(0, 5), ...spreadOut(peers.drawn, 5), ...spreadOut(peers.anywhere, 4)];
  return models.flatMap(({ box }) => {
    const angles = [box.angle, ...chipFor(box).angles.flatMap((angle) => [angle, angle + Math.PI / 2])];
    return angles.map((angle) => ({ ...box, cx: click.x, cy: click.y, angle }));
  });
}

function unlikeBest(candidates: Candidate[]): Candidate[] {
  const best: Candidate[] = [];
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score)) {
    if (best.every(({ box }) => iou(box, candidate.box) < 0.65)) best.push(candidate);
    if (best.length === CLIMBS) break;
  }
  return best;
}
