/** Labels that have been read and laid on their images, but have not changed the project yet. */
import type { Box } from '../../geometry/box';
import type { Point } from '../../geometry/point';
import type { InputError } from '../../host/input-error';
import type { Origin, Split } from '../labels';
import type { Note } from '../notes';
import type { SavedGround } from '../sidecar';

/** An object or a suggestion, in the pixels of its image. It has a box, a click or both. */
export interface Entry {
  className: string;
  click?: Point;
  box?: Box;
  /** Whether a box with no angle is only the object's hull. The user is asked when the file does not say. */
  upright?: boolean | 'unstated';
  difficult?: boolean;
  origin?: Origin;
  /** The share of the box that its polygon filled. */
  filled?: number;
}

/** What one file puts on one image. */
export interface Batch {
  file: string;
  imageId: string;
  entries: Entry[];
  /** It gives the image objects, or says that it has none. Only then may it finish the image. */
  labelsImage: boolean;
  split?: Split;
  /** The state of the ground when Pinbox exported it. Class indices point into `classNames`. */
  saved?: SavedGround & { classNames: string[] };
}

export interface Findings {
  /** How many files of each format were read, by its title. */
  formats: Map<string, number>;
  /** Those that the files list, in their order, and then those that they only use. */
  classNames: string[];
  batches: Batch[];
  /** What was left out or assumed. */
  notes: Note[];
  /** Broken files. Nothing is taken from them. */
  faults: InputError[];
}
