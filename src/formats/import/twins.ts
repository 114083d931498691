/** Recognises a click or a box that has been through a file and come back. */
import RBush, { type BBox } from 'rbush';
import { type Box, centreOf, cornersOf } from '../../geometry/box';
import { distance, type Point } from '../../geometry/point';
import { extentOf, squareAround } from '../../geometry/rect';

/** In pixels: above what formats round away, and below any move that a person makes. */
const TOLERANCE = 0.1;

export interface Marked {
  className: string;
  click?: Point;
  box?: Box;
  /** What a labeller made of an upright `box`. A file may hold either. */
  machineBox?: Box;
}

function sameBox(a: Box, b: Box): boolean {
  const others = cornersOf(b);
  return cornersOf(a).every((corner) => others.some((other) => distance(corner, other) <= TOLERANCE));
}

const boxesOf = ({ box, machineBox }: Marked): Box[] => [box, machineBox].filter((some) => !!some);

const areTwins = (a: Marked, b: Marked): boolean =>
  a.className === b.className &&
  (boxesOf(a).some((box) => b.box && sameBox(box, b.box)) ||
    !!(a.click && b.click && distance(a.click, b.click) <= TOLERANCE));

const spotsOf = (marked: Marked): Point[] => [marked.click, ...boxesOf(marked).map(centreOf)].filter((spot) => !!spot);

/** Returns a function that finds a mark's twin among `known`, each of which it gives out once. */
export function twinFinder<T extends Marked>(known: readonly T[]): (marked: Marked) => T | undefined {
  const spots = known.flatMap((twin) => spotsOf(twin).map((spot) => ({ ...extentOf(squareAround(spot, 0)), twin })));
  const tree = new RBush<BBox & { twin: T }>().load(spots);
  const taken = new Set<T>();
  return (marked) => {
    const found = spotsOf(marked)
      .flatMap((spot) => tree.search(extentOf(squareAround(spot, 2 * TOLERANCE))))
      .find(({ twin }) => !taken.has(twin) && areTwins(twin, marked));
    if (found) taken.add(found.twin);
    return found?.twin;
  };
}
