/** How a detector cuts ground into tiles, in network pixels. The ONNX export pads its input to match. */
import { STRIDE } from './network';

/** Few, since each is compiled; several, so that a small image does not pay for a large tile. */
export const TILE_SIDES = [256, 416, 576];

/** A tile answers only for what lies this far from its inner edges, so each object is seen whole, and by one tile. */
export const MARGIN = 48;

/** Tiles start on the network's coarsest grid, so that a cell gives the same box whichever tile it is in. */
export const GRID = 2 * STRIDE;
