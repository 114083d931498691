import { range } from 'd3-array';
import type { Box } from '../geometry/box';
import type { Rect } from '../geometry/rect';

const STEPS = 40;

/**
 * Boxes whose upright hull is `hull`. Their corners lie on its sides and on one circle about its centre, so the place
 * of a corner on the shorter side leaves only two places for the next one.
 */
export function inscribedBoxes({ x, y, width, height }: Rect): Box[] {
  const [long, short] = [Math.max(width, height), Math.min(width, height)].map((side) => Math.max(side, 1) / 2);
  return range(-STEPS, STEPS + 1)
    .flatMap((step) => {
      const onShort = (short * step) / STEPS;
      const onLong = Math.sqrt(long ** 2 + onShort ** 2 - short ** 2);
      return [-onLong, onLong].map((corner) => {
        const [along, across] = [long - corner, onShort - short];
        return {
          cx: x + width / 2,
          cy: y + height / 2,
          w: Math.hypot(along, across),
          h: Math.hypot(long + corner, onShort + short),
          angle: width >= height ? Math.atan2(across, along) : Math.atan2(along, across),
        };
      });
    })
    .filter(({ w, h }) => Math.min(w, h) > short / 10);
}
