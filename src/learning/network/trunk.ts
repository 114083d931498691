import { conv, type Layer } from './description';

/** How a labeller's network starts, down to stride 8. It is small enough to be learnt from nothing in minutes. */
export const SMALL_TRUNK: readonly Layer[] = [
  conv('stem', 16, { stride: 2 }),
  conv('down4', 32, { stride: 2 }),
  conv('body4', 32),
  conv('down8', 64, { stride: 2 }),
  conv('body8', 64),
];
