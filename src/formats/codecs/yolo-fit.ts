/** Ultralytics drops a whole image unless the hull of each box has its centre in the image, and is no larger than it. */
import { boundsOf, type Box, boxFromRect, centreOf, fromBoxFrame } from '../../geometry/box';
import { sharedArea } from '../../geometry/overlap';
import { clamp } from '../../geometry/point';
import { rectContains, type Size, wholeRect } from '../../geometry/rect';

/** As a share of the image: enough that rounding cannot push a box over again. */
const MARGIN = 1e-5;

/** In square pixels. */
const LEAST_SHOWN = 1;

/** The outward direction of each side, in the box's own frame. */
const SIDES = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/** Moves each side in as far as it goes without losing any of `image`. Moving corners would not leave a rectangle. */
function trimmedTo(image: Box, box: Box): Box {
  return SIDES.reduce((whole, { x, y }) => {
    const less = (share: number): Box => {
      const centre = fromBoxFrame(whole, { x: (-x * share * whole.w) / 2, y: (-y * share * whole.h) / 2 });
      return {
        ...whole,
        cx: centre.x,
        cy: centre.y,
        w: whole.w * (1 - Math.abs(x) * share),
        h: whole.h * (1 - Math.abs(y) * share),
      };
    };
    const shown = sharedArea(whole, image);
    let share = 0;
    for (let step = 1 / 2; step > 1e-6; step /= 2)
      if (sharedArea(less(share + step), image) > shown * (1 - 1e-9)) share += step;
    return less(share);
  }, box);
}

/** The box itself where the trainer takes it, overhang and all. */
export function fitForTrainer(box: Box, size: Size): Box | undefined {
  const overflow = (other: Box) => Math.max(boundsOf(other).width / size.width, boundsOf(other).height / size.height);
  if (rectContains(wholeRect(size), centreOf(box)) && overflow(box) <= 1) return box;
  const image = boxFromRect(wholeRect(size));
  if (sharedArea(box, image) < LEAST_SHOWN) return undefined;
  const trimmed = trimmedTo(image, box);
  const shrink = Math.min(1, (1 - MARGIN) / overflow(trimmed));
  const inside = (value: number, side: number) => clamp(value, side * MARGIN, side * (1 - MARGIN));
  return {
    ...trimmed,
    cx: inside(trimmed.cx, size.width),
    cy: inside(trimmed.cy, size.height),
    w: trimmed.w * shrink,
    h: trimmed.h * shrink,
  };
}
