import { WEIGHTS } from './weights';
import { NAMES } from './appearance';
export type Cues = number[];
let W: number[] | undefined;
export const allNames = () => [...NAMES.body, ...NAMES.side, ...NAMES.layout];
export function scoreOf(cues: Cues): number {
  W ??= allNames().map((n) => (WEIGHTS as Record<string, number>)[n] ?? 0);
  let s = 0;
  for (let i = 0; i < W.length; i++) s += W[i] * cues[i];
  return s;
}
