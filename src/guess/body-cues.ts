/** Cues from the inside of a box that tell whether it holds one whole object. */
import { colourDistance } from './colour';
import { ACROSS, ALONG, type Probes } from './probes';

const COUNT = ALONG * ACROSS;

export type BodyCues = ReturnType<typeof bodyCues>;

export function bodyCues(probes: Probes) {
  const { inside, cos, sin, chip } = probes;
  const { edgeX, edgeY, standout, valid, colour } = chip;
  let ribs = 0;
  let aligned = 0;
  let energy = 0;
  let mirroredEdges = 0;
  let standing = 0;
  let seen = 0;
  let spine = 0;
  let unmirrored = 0;
  let unflipped = 0;
  let variety = 0;
  for (let n = 0; n < ALONG; n++) {
    spine += probes.belonging(inside[(n + 0.5) * ACROSS - 1]) + probes.belonging(inside[(n + 0.5) * ACROSS]);
    for (let k = 0; k < ACROSS; k++) {
      const pixel = inside[n * ACROSS + k];
      const along = edgeX[pixel] * cos + edgeY[pixel] * sin;
      const across = edgeY[pixel] * cos - edgeX[pixel] * sin;
      ribs += Math.abs(along);
      aligned += Math.abs(along * along - across * across);
      energy += along * along + across * across;
      standing += standout[pixel];
      seen += valid[pixel];
      // Each pair of mirror images has one pixel on the light squares of a chessboard.
      if ((n + k) % 2) continue;
      const twin = inside[n * ACROSS + ACROSS - 1 - k];
      mirroredEdges +=
        along * (edgeX[twin] * cos + edgeY[twin] * sin) - across * (edgeY[twin] * cos - edgeX[twin] * sin);
      unmirrored += colourDistance(colour, pixel, twin);
      unflipped += colourDistance(colour, pixel, inside[(ALONG - 1 - n) * ACROSS + k]);
      variety += colourDistance(colour, pixel, inside[((n + 5) % ALONG) * ACROSS + ((k + 3) % ACROSS)]);
    }
  }
  const chance = variety + 0.1 * COUNT;
  return {
    /** Edges that run across the long axis, as on windscreens and decks but not on roads or quays. */
    ribs: ribs / COUNT,
    /** The share of edges that are square to the box. */
    aligned: aligned / (energy + 1),
    standout: standing / COUNT,
    /** How unlike the ground the long axis is. */
    spine: spine / (2 * ALONG),
    /** The share of the box that has no data. */
    unseen: 1 - seen / COUNT,
    /** Symmetry about the long axis, of colours and of edges; and of colours about the short axis. */
    mirrored: (variety - unmirrored) / chance,
    mirroredEdges: (2 * mirroredEdges) / (energy + 1),
    flipped: (variety - unflipped) / chance,
    /** How much colour varies, and how strong the edges are. Objects are busy, but of few colours. */
    variety: Math.log(chance / COUNT),
    busy: Math.log(energy / COUNT + 0.01),
  };
}
