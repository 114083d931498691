/** File names as label files give them: with either kind of slash, and from any system. */
import type { Split } from './labels';

const utf8 = new TextDecoder();

export const segmentsOf = (path: string): string[] => path.split(/[\\/]/).filter((part) => !/^\.{0,2}$/.test(part));

export const baseNameOf = (path: string): string => segmentsOf(path).at(-1) ?? '';

export const foldersOf = (path: string): string[] => segmentsOf(path).slice(0, -1);

/** In lower case, without its dot. */
export const extensionOf = (path: string): string => /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase() ?? '';

export const withoutExtension = (path: string): string => path.replace(/\.[^./\\]+$/, '');

/** Equal for names that Windows or macOS would take for one. */
export const folded = (name: string): string => name.normalize('NFC').toLowerCase();

/** Percent-encodes what some system forbids in a file name. `decodedName` is its inverse. */
export const encodedName = (name: string): string =>
  name.replace(/[\p{Cc}"%*/:<>?\\|]/gu, (sign) => (sign === '*' ? '%2A' : encodeURIComponent(sign)));

/** A percent sign that encodes nothing stays as it is. */
export const decodedName = (name: string): string =>
  name.replace(/(%[0-9a-f]{2})+/gi, (run) =>
    utf8.decode(Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16))),
  );

const SPLITS = new Map<string, Split>([
  ['train', 'train'],
  ['val', 'val'],
  ['valid', 'val'],
  ['validation', 'val'],
  ['test', 'test'],
]);

export const splitNamed = (word: string | undefined): Split | undefined => SPLITS.get(word?.toLowerCase() ?? '');

/** As in `train/labels/a.txt` and `labels/train/a.txt`. Folders further up say nothing of the data set. */
export const splitOfPath = (path: string): Split | undefined =>
  foldersOf(path).slice(-2).map(splitNamed).findLast(Boolean);
