/** Weighing the network's prediction against the guess. They err differently, so together they beat either. */
import { iou } from '../../geometry/overlap';
import { clamp } from '../../geometry/point';
import type { Guess } from '../../guess/guess';
import { meanBox } from '../labelling/box-mean';
import type { Prediction } from './predict';

/** On the scale of a guess's doubt. It rises steeply, since even an untrained network's views agree to about 0.75. */
const errorAt = (agreement: number) => 4.5 * (1.02 - agreement) ** 1.5;

/** Boxes that overlap less are different readings of the object, and their mean would be neither. */
const LEAST_OVERLAP = 0.3;

export function verdict(guess: Guess, { box, agreement }: Prediction): Guess {
  const overlap = iou(guess.box, box);
  // Each counts by the inverse of its variance.
  const share = guess.doubt ** 2 / (guess.doubt ** 2 + errorAt(agreement) ** 2);
  const [better, worse] = share > 0.5 ? [box, guess.box] : [guess.box, box];
  const lead = Math.max(share, 1 - share);
  return {
    box: overlap > LEAST_OVERLAP ? meanBox([better, worse], [lead, 1 - lead]) : better,
    doubt: clamp(0.6 * guess.doubt + 0.55 * (1 - agreement) + 0.05 * (1 - overlap), 0.01, 1),
  };
}
