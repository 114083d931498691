/** Every way to turn clicks into boxes. Menus and `--help` read this file, so it must load no TensorFlow.js. */
import { FIT_SETTINGS } from '../fit/settings';
import { POINTOBB_SETTINGS } from '../pointobb/settings';
import type { Setting } from '../settings';

interface LabelMethodRow {
  title: string;
  about: string;
  settings: Record<string, Setting>;
  /** A later run may start from its boxes in place of fresh guesses. Boxes that lie on a grid are no such start. */
  seeds?: boolean;
  /** It can build on ImageNet features. */
  takesBackbone?: boolean;
  /** It sends a `BagView` of the watched object. */
  showsBags?: boolean;
}

/** By the name that `--method` takes. Each but `guess` has its code listed in `table.ts`; the compiler sees to that. */
export const LABEL_MENU = {
  guess: { title: 'Guess', about: 'No training: the edges and colours round each click', settings: {}, seeds: true },
  fit: { title: 'Fit', about: 'Learns from the surest guesses and your boxes', settings: FIT_SETTINGS, seeds: true },
  pointobb: {
    title: 'PointOBB',
    about: 'Learns to score boxes round each click',
    settings: POINTOBB_SETTINGS,
    takesBackbone: true,
    showsBags: true,
  },
} satisfies Record<string, LabelMethodRow>;

export type LabelMethod = keyof typeof LABEL_MENU;

export const LABEL_METHODS = Object.keys(LABEL_MENU) as LabelMethod[];

/** Those that have a trait. */
export const labelMethodsThat = (trait: 'seeds' | 'takesBackbone' | 'showsBags'): string[] =>
  Object.entries<LabelMethodRow>(LABEL_MENU).flatMap(([name, row]) => (row[trait] ? name : []));
