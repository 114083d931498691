import { WEIGHTS } from './weights';
export type Cues = Record<string, number>;
const ENTRIES = Object.entries(WEIGHTS);
export function scoreOf(cues: Cues): number {
  let score = 0;
  for (const [name, weight] of ENTRIES) score += weight * cues[name];
  return score;
}
