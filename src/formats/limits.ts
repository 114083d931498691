/** Input past these is refused. docs/formats.md states them. */
import { InputError } from '../host/input-error';
import { MAX_CLASSES } from '../project/classes';

export const LIMITS = {
  /** Half of the longest string that V8 can hold. */
  'bytes in a label file': 256 * 2 ** 20,
  'bytes in a YAML file': 2 ** 20,
  objects: 1_000_000,
  classes: MAX_CLASSES,
  'levels of nesting': 64,
  /** Fitting a rectangle takes the square of this many steps. */
  'corners in a polygon': 5_000,
};

export function checkLimit(what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what])
    throw new InputError(`more than ${LIMITS[what].toLocaleString('en')} ${what}, which is the limit.`);
}
