/** Which objects a labeller learns from, and how often each is drawn. */
import { rollup, sum } from 'd3-array';
import type { Random } from '../random';

/**
 * At most `most` items, in their old order, so that each image is still read once. Classes share the places by the
 * square root of their size; within a class, places go by `weightOf` (Efraimidis and Spirakis's weighted sampling).
 */
export function chooseLessons<T extends { className: string }>(
  items: readonly T[],
  most: number,
  weightOf: (item: T) => number,
  random: Random,
): T[] {
  if (items.length <= most) return [...items];
  const weight = balanced(items, weightOf);
  const keyed = items.map((item) => ({ item, key: Math.log(random.next()) / weight(item) }));
  const chosen = new Set(keyed.toSorted((a, b) => b.key - a.key).slice(0, most));
  return keyed.filter((entry) => chosen.has(entry)).map(({ item }) => item);
}

/** Weights that give each class a share of the draws in proportion to the square root of its size. */
export function balanced<T extends { className: string }>(
  items: readonly T[],
  weightOf: (item: T) => number,
): (item: T) => number {
  const factors = rollup(
    items,
    (ofClass) => Math.sqrt(ofClass.length) / (sum(ofClass, weightOf) + 1e-12),
    (item) => item.className,
  );
  return (item) => (weightOf(item) + 1e-12) * (factors.get(item.className) ?? 0);
}

/** The share of each batch that goes to the boxes that the user drew or accepted, however few they are. */
const SETTLED_SHARE = 0.3;

/** Draws by trust, with classes balanced. */
export function lessonDrawer<T extends { className: string; settled: boolean; trust: number }>(
  lessons: readonly T[],
  random: Random,
): () => T {
  const draw = (items: readonly T[]) =>
    random.weighted(
      items,
      balanced(items, (item) => item.trust),
    );
  const settled = lessons.filter((lesson) => lesson.settled);
  const [any, drawn] = [draw(lessons), draw(settled)];
  return () => (settled.length && random.chance(SETTLED_SHARE) ? drawn() : any());
}

/** How much a box may teach, from 0 to 1. It falls steeply, since a few sure guesses teach more than many fair ones. */
export const trustIn = ({ doubt }: { doubt: number }): number => (1 - doubt) ** 4;
