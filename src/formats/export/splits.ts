/** Parts a training set into train and val, with nothing of one place on both sides. */
import { group, sum } from 'd3-array';
import type { Split } from '../labels';
import type { Notes } from '../notes';
import { baseNameOf, folded, withoutExtension } from '../paths';
import type { Page } from './page';

const VAL_SHARE = 0.2;

/** The same for Roboflow's copies of an image, `name_jpg.rf.<hash>`, and for a scene's tiles, `scene__<x>__<y>`. */
export function familyOf(imageName: string): string {
  const stem = folded(withoutExtension(baseNameOf(imageName)));
  return stem.replace(/(_[a-z]{3,4})?\.rf\.[0-9a-f]+$/, '').replace(/(__[\d.]+)?__\d+_{2,3}\d+$/, '');
}

/** FNV-1a: an order that looks random, but in which a family keeps its place when others are added. */
const scrambled = (name: string): number =>
  [...name].reduce((hash, sign) => Math.imul(hash ^ (sign.codePointAt(0) ?? 0), 0x01000193), 0x811c9dc5) >>> 0;

/** Held-out ground must stay out of training here too. */
const wishOf = ({ image, ground }: Page): Split | undefined =>
  ground.heldOut && image.split !== 'test' ? 'val' : image.split;

export function withSplits(pages: Page[], notes: Notes): Page[] {
  const families = [...group(pages, ({ image }) => familyOf(image.name))]
    .sort(([a], [b]) => scrambled(a) - scrambled(b))
    .map(([, members]) => {
      const wishes = members.map(wishOf);
      // Whatever a model is scored on must not have been trained on, so the stricter side wins.
      return { members, split: (['test', 'val', 'train'] as const).find((split) => wishes.includes(split)) };
    });
  const free = families.filter(({ split }) => !split);
  if (!families.some(({ split }) => split === 'val')) {
    const wanted = VAL_SHARE * sum(free, ({ members }) => members.length);
    const spare = families.some(({ split }) => split === 'train') ? free : free.slice(0, -1);
    let taken = 0;
    for (const family of spare.toSorted(
      (a, b) => Number(a.members.length > wanted) - Number(b.members.length > wanted),
    )) {
      if (taken && taken + family.members.length > wanted) break;
      family.split = 'val';
      taken += family.members.length;
    }
  }
  const splits = new Map(
    families.flatMap(({ members, split = 'train' }) => members.map((page) => [page, split] as const)),
  );
  for (const [page, split] of splits) {
    if ((wishOf(page) ?? split) !== split)
      notes.add(`Moved to ${split}, to stay with other tiles or copies of the same image`, page.name);
  }
  const used = new Set(splits.values());
  if (!used.has('train') || !used.has('val'))
    notes.add(
      'There is not both a train and a val split, so a trainer would be scored on what it has seen',
      pages[0].name,
    );
  return pages.map((page) => ({ ...page, split: splits.get(page) }));
}
