/** One detector: trained, run on other ground, and scored there by the yardstick and by Pinbox itself. */
import { join } from 'node:path';
import { type Bench, pinbox, yardstick } from './runs';

export interface Detecting {
  mAP50: number;
  classes: Record<string, number>;
  /** At the default thresholds. */
  counts: Record<string, number>;
  /** By `pinbox score`, which is the studio's code. */
  ownScore: number;
}

/** `train` and `test` each hold `images`, and `test` holds `labelTxt` too. */
export function trainAndScore(bench: Bench, folder: string, train: string, test: string, flags: string[]): Detecting {
  const [model, found, images] = [join(folder, 'model.pinbox'), join(folder, 'found'), join(test, 'images')];
  const trained = pinbox<object>(bench, 'train', join(train, 'images'), '--out', model, ...flags);
  const { counts } = pinbox<Detecting>(bench, 'detect', images, '--model', model, '--out', found);
  const own = pinbox<Detecting>(bench, 'score', images, '--labels', join(test, 'labelTxt'), '--found', found);
  return { ...trained, ...yardstick<Detecting>(bench, 'detections', test, found), counts, ownScore: own.mAP50 };
}
