/** A small square of an image round a click, at one scale, with the per-pixel maps that the search reads. */
import { type Affine, chain, invert, scaling, translation } from '../geometry/affine';
import type { Point } from '../geometry/point';
import { squareAround } from '../geometry/rect';
import type { ImageRef, Imagery } from '../imagery/imagery';
import { type Colour, coloursOf, shadesOf } from './colour';
import { type Edges, edgesOf, mainAngles } from './edges';
import { AREA, SIDE } from './grid';
import { standoutOf } from './standout';

export interface Chip extends Edges {
  /** The side of the square in image pixels. */
  span: number;
  fromImage: Affine;
  toImage: Affine;
  /** 1 where the image has data. */
  valid: Uint8Array;
  colour: Colour;
  /** Each pixel's colour as one of `SHADES`. */
  shade: Uint8Array;
  standout: Float32Array;
  /** The commonest directions of edges near the click. */
  angles: number[];
}

export async function readChip(imagery: Imagery, image: ImageRef, centre: Point, span: number): Promise<Chip> {
  const window = squareAround(centre, span);
  const { data } = await imagery.read(image, window, { width: SIDE, height: SIDE });
  const fromImage = chain(translation(-window.x, -window.y), scaling(SIDE / span));
  const valid = new Uint8Array(AREA);
  for (let i = 0; i < AREA; i++) valid[i] = data[4 * i + 3] > 127 ? 1 : 0;
  const colour = coloursOf(data, valid);
  const edges = edgesOf(colour, valid);
  return {
    span,
    fromImage,
    toImage: invert(fromImage),
    valid,
    colour,
    shade: shadesOf(colour),
    ...edges,
    angles: mainAngles(edges),
    standout: standoutOf(colour, valid),
  };
}
