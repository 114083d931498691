/** Windows on chips as the network's input. */
import { type Chip, classOf } from '../labelling/chips';
import type { Colouring } from '../sampling/colour';
import { packCrops } from '../sampling/patch';
import type { Window } from './windows';

export interface Look {
  chip: Chip;
  window: Window;
  colours: Colouring;
}

/** In image pixels: the length whose hint is 0. Any would do, but near the usual ones the hint stays small. */
const NEUTRAL_LENGTH = 48;

export function lookInputs(
  looks: readonly Look[],
  classNames: readonly string[],
): Record<'crops' | 'facts', Float32Array> {
  const facts = looks.flatMap(({ chip, window }) => [
    ...classOf(chip, classNames),
    window.hints[0],
    window.hints[1] - Math.log(NEUTRAL_LENGTH),
  ]);
  const crops = looks.map(({ chip, window, colours }) => ({ patch: chip, fromImage: window.fromImage, colours }));
  return { crops: packCrops(crops), facts: Float32Array.from(facts) };
}
