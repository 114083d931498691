import RBush from 'rbush';
import { boundsOf, type Box, boxContains, centreOf } from '../geometry/box';
import { distance, type Point } from '../geometry/point';
import { extentOf, squareAround } from '../geometry/rect';

/**
 * Which clicks and boxes of one image are the same object: a click inside a box of its class, one to one, nearest the
 * centre first. Returns the box of each click that has one.
 */
export function pairClicksWithBoxes<
  C extends { classId: string; click: Point },
  B extends { classId: string; box: Box },
>(clicks: readonly C[], boxes: readonly B[]): Map<C, B> {
  const tree = new RBush<{ boxed: B }>().load(boxes.map((boxed) => ({ ...extentOf(boundsOf(boxed.box)), boxed })));
  const candidates = clicks.flatMap((clicked) =>
    tree
      .search(extentOf(squareAround(clicked.click, 0)))
      .filter(({ boxed }) => boxed.classId === clicked.classId && boxContains(boxed.box, clicked.click))
      .map(({ boxed }) => ({ clicked, boxed, gap: distance(clicked.click, centreOf(boxed.box)) })),
  );
  const pairs = new Map<C, B>();
  const taken = new Set<B>();
  for (const { clicked, boxed } of candidates.sort((a, b) => a.gap - b.gap)) {
    if (pairs.has(clicked) || taken.has(boxed)) continue;
    pairs.set(clicked, boxed);
    taken.add(boxed);
  }
  return pairs;
}
