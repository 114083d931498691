/** What a format supplies. Each lives in a file of `codecs`, and `table.ts` lists them. */
import type { Box } from '../geometry/box';
import type { Size } from '../geometry/rect';
import type { Page } from './export/page';
import type { Labels } from './labels';
import type { Document } from './syntax/document';

/** What a reader may know besides its own file. */
export interface Surroundings {
  /** All files of the import. */
  documents: readonly Document[];
  isImageName: (name: string) => boolean;
}

export interface Reader {
  title: string;
  /** By content, and leniently: a broken file should reach `read`, which names the fault. */
  recognises(document: Document): boolean;
  /** Throws an `InputError` at the first fault, since half a file would pass for a finished image. */
  read(document: Document, surroundings: Surroundings): Labels;
}

export interface TextFile {
  name: string;
  text: string;
}

/** What to write: images or tiles, with their labels. */
export interface Book {
  /** As they are to be written, in order. An item's `classIndex` points into it. */
  classNames: string[];
  pages: Page[];
  /** Map coordinates are wanted in each raster's own system, not in WGS 84. */
  ownCrs: boolean;
}

export interface Writer {
  title: string;
  /** What the format is good for, in a few words. */
  about: string;
  /** The title of its reader, where that differs. */
  readAs?: string;
  holdsClicks?: boolean;
  /** It can mark a box as a mere suggestion, so suggestions go out along with the labels. */
  marksSuggestions?: boolean;
  /** It holds map coordinates alone. */
  needsMap?: boolean;
  /** It needs no map, but adds longitude and latitude where there is one. */
  givesDegrees?: boolean;
  /** Its fields are split on spaces, so a class name cannot hold one. */
  splitsOnSpaces?: boolean;
  /** It is a training set with its pictures, which go into this folder. */
  pictureFolder?: (page: Page) => string;
  /** The nearest box that the format's users accept: the same object if it needs no change, or none. */
  fit?: (box: Box, size: Size) => Box | undefined;
  write(book: Book): TextFile[];
}
