/** Weighing the network's prediction against the guess. They err differently, so together they beat either. */
import { iou } from '../../geometry/overlap';
import { clamp } from '../../geometry/point';
import type { Guess } from '../../guess/guess';
import { meanBox } from '../labelling/box-mean';
import type { Prediction } from './predict';

/** `say`, from 0 to 1, is the most that the prediction may count. */
export function verdict(guess: Guess, { box, agreement }: Prediction, say: number): Guess {
  const overlap = iou(guess.box, box);
  const share = say * agreement ** 2;
  const merged = overlap > 0.4 ? meanBox([box, guess.box], [share, 1 - share]) : share > 0.5 ? box : guess.box;
  return { box: merged, doubt: clamp(0.4 * guess.doubt + 0.3 * (1 - overlap) + 0.5 * (1 - agreement), 0.01, 1) };
}
