import type { Box } from '../../geometry/box';
import type { Georeference } from '../../geometry/georeference';
import type { Point } from '../../geometry/point';
import type { Rect } from '../../geometry/rect';
import type { ImageRecord } from '../../project/records';
import type { Origin, Split } from '../labels';
import type { SavedGround } from '../sidecar';

/** An object or a suggestion on its way out. It has a box, a click or both. */
export interface Item {
  classIndex: number;
  box?: Box;
  click?: Point;
  /** The box is only the upright hull of the object. */
  upright?: boolean;
  difficult?: boolean;
  /** A tile's edge hides much of it. */
  cut?: boolean;
  origin?: Origin;
  /** The real box, where `box` had to be trimmed to suit the format. */
  untrimmed?: Box;
}

export type BoxedItem = Item & { box: Box };

/** An image, or a tile of one, with its labels in its own pixels. */
export interface Page {
  image: ImageRecord;
  /** The part of the image that it shows. */
  window: Rect;
  /** The picture's file name. */
  name: string;
  /** For files about this page alone: unique, safe on any disk, and without an extension. */
  stem: string;
  georeference?: Georeference;
  split?: Split;
  /** With classes given by their index. */
  ground: SavedGround;
  items: Item[];
}

export const boxedItems = (page: Page): BoxedItem[] => page.items.filter((item): item is BoxedItem => !!item.box);

/** The certainty of a box, from 0 to 1. */
export const scoreOf = ({ origin }: Pick<Item, 'origin'>): number =>
  !origin ? 1 : origin.status === 'suggested' ? origin.score : 1 - origin.doubt;

export const isTile = (page: Page): boolean => page.name !== page.image.name;
