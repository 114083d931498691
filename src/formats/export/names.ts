/** Names that are safe to write and that stay apart. */
import { rollup } from 'd3-array';
import { baseNameOf, encodedName, folded, segmentsOf, withoutExtension } from '../paths';

/** Gives each name that is already taken a number. */
function setApart(wanted: string[], key: (name: string) => string): string[] {
  const taken = new Set(wanted.map(key));
  const counts = new Map<string, number>();
  return wanted.map((name) => {
    let count = (counts.get(key(name)) ?? 0) + 1;
    if (count > 1) while (taken.has(key(`${name}-${count}`))) count++;
    counts.set(key(name), count);
    return count > 1 ? `${name}-${count}` : name;
  });
}

/** Hyphens for spaces, as in DOTA's own `small-vehicle`. Names that need no change keep theirs in a clash. */
export function withoutSpaces(classNames: string[]): string[] {
  const spaced = classNames.filter((name) => /\s/.test(name));
  const plain = classNames.filter((name) => !/\s/.test(name));
  // Task 1 makes file names of them, so they must differ by more than their case.
  const written = setApart([...plain, ...spaced.map((name) => name.trim().replace(/\s+/g, '-'))], folded);
  const byName = new Map([...plain, ...spaced].map((name, i) => [name, written[i]]));
  return classNames.map((name) => byName.get(name) as string);
}

/** Keeps a percent sign, which any disk allows, so that the stem still matches its image. */
const safePath = (path: string) =>
  segmentsOf(path)
    .map((part) => part.split('%').map(encodedName).join('%'))
    .join('/') || 'image';

/** The stem of each picture. Where two would share one, their folders are kept, and then their extensions. */
export function stemsOf(names: string[]): string[] {
  const ways = [(name: string) => withoutExtension(name), (name: string) => name];
  let stems = names.map((name) => safePath(withoutExtension(baseNameOf(name))));
  for (const way of ways) {
    const uses = rollup(stems, ({ length }) => length, folded);
    stems = stems.map((stem, i) => (uses.get(folded(stem)) === 1 ? stem : safePath(way(names[i]))));
  }
  return setApart(stems, folded);
}
