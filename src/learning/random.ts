import { bisectRight, cumsum, shuffler } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';

/** Seeded draws. All randomness in training comes from one of these. */
export class Random {
  readonly next: () => number;
  readonly normal: () => number;
  /** In place. */
  readonly shuffle: <T>(items: T[]) => T[];

  constructor(seed: number) {
    // d3 reads a seed below 1 as a fraction, which makes 0 and 1 start almost alike.
    this.next = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
    this.normal = randomNormal.source(this.next)();
    this.shuffle = shuffler(this.next);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** A factor whose logarithm is normal, with this deviation. */
  factor(deviation: number): number {
    return Math.exp(deviation * this.normal());
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.next() * items.length)];
  }

  /** Draws from `items`, which must not be empty, in proportion to their weights. */
  weighted<T>(items: readonly T[], weightOf: (item: T) => number): () => T {
    const sums = cumsum(items, weightOf);
    return () => items[bisectRight(sums, this.next() * sums[sums.length - 1], 0, sums.length - 1)];
  }
}
