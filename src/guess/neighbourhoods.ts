import RBush, { type BBox } from 'rbush';
import { centreOf } from '../geometry/box';
import type { Point } from '../geometry/point';
import { extentOf, rectAround } from '../geometry/rect';
import type { Mark, MarkedImage } from './mark';

const MOST_MARKS = 128;
/** How far beyond a neighbourhood's own marks others still matter, in pixels. */
const REACH = 512;

/**
 * An image's marks in compact groups, each with only what lies near it. So a scene of many marks costs no more per mark
 * than a small image, and is read a part at a time.
 */
export function neighbourhoodsOf({ image, marks, others = [], drawn }: MarkedImage): MarkedImage[] {
  const marksNear = finder([...marks, ...others], ({ click }) => click);
  const drawnNear = finder(drawn, ({ box }) => centreOf(box));
  return compactGroups(marks).map((group) => {
    const { minX, minY, maxX, maxY } = extentOf(boundsOfClicks(group));
    const near = { minX: minX - REACH, minY: minY - REACH, maxX: maxX + REACH, maxY: maxY + REACH };
    const own = new Set(group);
    return { image, marks: group, others: marksNear(near).filter((mark) => !own.has(mark)), drawn: drawnNear(near) };
  });
}

const boundsOfClicks = (marks: readonly Mark[]) => rectAround(marks.map(({ click }) => click));

function compactGroups(marks: readonly Mark[]): (readonly Mark[])[] {
  if (marks.length <= MOST_MARKS) return marks.length ? [marks] : [];
  const { width, height } = boundsOfClicks(marks);
  const axis = width > height ? 'x' : 'y';
  const sorted = marks.toSorted((a, b) => a.click[axis] - b.click[axis]);
  return [sorted.slice(0, marks.length >> 1), sorted.slice(marks.length >> 1)].flatMap(compactGroups);
}

function finder<T>(items: readonly T[], placeOf: (item: T) => Point): (area: BBox) => T[] {
  const index = new RBush<BBox & { item: T }>();
  index.load(items.map((item) => ({ ...extentOf({ ...placeOf(item), width: 0, height: 0 }), item })));
  return (area) => index.search(area).map(({ item }) => item);
}
