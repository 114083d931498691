/** Which objects a labeller learns from, and how often each is drawn. */
import { rollup, sum } from 'd3-array';
import type { Box } from '../../geometry/box';
import type { Random } from '../random';
import { type Chip, ChipPool, LESSON_SLOTS } from './chips';
import type { LabellerSetup } from './labeller';

export interface Lesson {
  chip: Chip;
  className: string;
  /** The user drew or accepted its box. */
  settled: boolean;
  /** The box to learn, and how much it may teach. Both start as the seed's. */
  box: Box;
  trust: number;
}

export function lessonFrom(chip: Chip): Lesson {
  const { className, seed } = chip.subject;
  return { chip, className, settled: seed.doubt === 0, box: seed.box, trust: trustIn(seed) };
}

/** Chooses among the subjects, and reads the chosen ones into a new pool. */
export async function loadLessons(
  { imagery, subjects, random, own }: LabellerSetup,
  { marksNeighbours }: { marksNeighbours: boolean },
): Promise<{ pool: ChipPool; lessons: Lesson[] }> {
  const chosen = chooseLessons(subjects, LESSON_SLOTS, ({ seed }) => trustIn(seed), random);
  const pool = own(new ChipPool(imagery, chosen.length, marksNeighbours));
  const lessons: Lesson[] = [];
  for (const subject of chosen) lessons.push(lessonFrom(await pool.loadLesson(lessons.length, subject)));
  return { pool, lessons };
}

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

/** Draws by weight, with classes balanced. */
export function lessonDrawer(
  lessons: readonly Lesson[],
  weightOf: (lesson: Lesson) => number,
  random: Random,
): () => Lesson {
  const draw = (items: readonly Lesson[]) => random.weighted(items, balanced(items, weightOf));
  const settled = lessons.filter((lesson) => lesson.settled);
  const [any, drawn] = [draw(lessons), draw(settled)];
  return () => (settled.length && random.chance(SETTLED_SHARE) ? drawn() : any());
}

/** How much a box may teach, from 0 to 1. It falls steeply, since a few sure guesses teach more than many fair ones. */
export const trustIn = ({ doubt }: { doubt: number }): number => (1 - doubt) ** 4;
