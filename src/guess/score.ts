/** How likely a box is to be the clicked object's: a weighted sum of cues, read as log odds. */
import { transformBox } from '../geometry/affine';
import type { Box } from '../geometry/box';
import { type BodyCues, bodyCues } from './body-cues';
import type { Layout } from './layout';
import { type LayoutCues, layoutCues } from './layout-cues';
import type { Probes } from './probes';
import { type SideCues, sideCues } from './side-cues';
import { WEIGHTS } from './weights';

export interface Cues {
  layout: LayoutCues;
  body: BodyCues;
  flanks: [SideCues, SideCues];
  ends: [SideCues, SideCues];
}

/** `box` is in image pixels, long side first. */
export function cuesOf(box: Box, layout: Layout, probes: Probes): Cues {
  probes.moveTo(transformBox(probes.chip.fromImage, box));
  return {
    layout: layoutCues(layout, box),
    body: bodyCues(probes),
    flanks: [sideCues(probes, 0), sideCues(probes, 1)],
    ends: [sideCues(probes, 2), sideCues(probes, 3)],
  };
}

/** From 0 for a square to 1 for a box at least twice as long as it is wide. */
export const slendernessOf = ({ w, h }: Box): number => Math.min(1, Math.log2(w / h));

export function scoreOf(box: Box, { layout, body, flanks, ends }: Cues): number {
  const slenderness = slendernessOf(box);
  return (
    weigh(layout, WEIGHTS.layout, slenderness) +
    weigh(body, WEIGHTS.body, slenderness) +
    weigh(flanks[0], WEIGHTS.flanks, slenderness) +
    weigh(flanks[1], WEIGHTS.flanks, slenderness) +
    weigh(ends[0], WEIGHTS.ends, slenderness) +
    weigh(ends[1], WEIGHTS.ends, slenderness)
  );
}

function weigh<Name extends string>(
  cues: Record<Name, number>,
  weights: Record<Name, number[]>,
  slenderness: number,
): number {
  let total = 0;
  for (const name in cues) {
    const pair = weights[name];
    total += cues[name] * (pair[0] + slenderness * (pair[1] - pair[0]));
  }
  return total;
}
