import type { Guess } from '../../guess/guess';
import type { Imagery } from '../../imagery/imagery';
import type { Backbone } from '../backbone/read';
import type { Learner, Reached } from '../loop';
import type { Network } from '../network/description';
import type { Values, Weights } from '../network/weights';
import type { Own } from '../owning';
import type { Random } from '../random';
import type { Subject } from './subjects';

/** A method that learns to turn clicks into boxes. What it holds is freed for it: see `own`. */
export interface Labeller extends Omit<Learner, 'dispose'> {
  networks: Network[];
  weights: Weights;
  /** With the weights as they are, so far into training. At most `ANSWER_SLOTS` subjects. */
  answer(subjects: readonly Subject[], reached: Reached): Promise<Guess[]>;
  /** What the model file must hold besides the weights, for its answers to stay the same. It returns as `stored`. */
  extras?(reached: Reached): Values;
}

export interface LabellerSetup {
  imagery: Imagery;
  classNames: string[];
  /** What to learn from. Empty when the labeller is only to answer. */
  subjects: Subject[];
  random: Random;
  /** Frozen ImageNet layers to build on. */
  backbone?: Backbone;
  /** All values of the model to go on from. The job writes the weights among them itself. */
  stored?: Values;
  own: Own;
}
