/** How a detector cuts ground into tiles, in the pixels of its near look. The ONNX export pads its input to match. */
import { STRIDE } from './network';

/** Few, since each is compiled; several, so that a small image does not pay for a large tile. */
export const TILE_SIDES = [320, 512, 704];

/** A tile answers only for what lies this far from its inner edges, so each object is seen whole, and by one tile. */
export const MARGIN = 64;

/** Tiles start on the network's coarsest grid in both looks, so that a cell gives the same box whichever tile it is in. */
export const GRID = 8 * STRIDE;
