/** Cues from one side of a box that tell whether an object ends there. */
import { colourDistance } from './colour';
import { ALONG, type Probes, ROW, SIDE_PROBES } from './probes';

/** The log of a mean, with a floor so that nothing hangs on noise. */
const logMean = (total: number, floor: number) => Math.log(total / ALONG + floor);

export type SideCues = ReturnType<typeof sideCues>;

/** Sides 0 and 1 are the flanks, and 2 and 3 the ends. */
export function sideCues(probes: Probes, side: number) {
  const { sides, cos, sin, chip } = probes;
  const { edgeX, edgeY, standout, colour } = chip;
  const [, red, yellow] = colour;
  const normalX = side < 2 ? -sin : cos;
  const normalY = side < 2 ? cos : sin;
  let edge = 0;
  let signedEdge = 0;
  let middleEdge = 0;
  let innerEdge = 0;
  let crossingIn = 0;
  let crossingOn = 0;
  let crossingOut = 0;
  let runOn = 0;
  let innerStep = 0;
  let redder = 0;
  let yellower = 0;
  let standoutBeyond = 0;
  let standoutDrop = 0;
  let touch = 0;
  for (let n = 0, at = side * SIDE_PROBES; n < ALONG; n++, at += ROW) {
    const deep = sides[at];
    const within = sides[at + 1];
    const on = sides[at + 2];
    const near = sides[at + 3];
    const far = sides[at + 4];
    const facing = edgeX[on] * normalX + edgeY[on] * normalY;
    const leaving = edgeX[within] * normalY - edgeY[within] * normalX;
    const left = edgeX[near] * normalY - edgeY[near] * normalX;
    edge += Math.abs(facing);
    signedEdge += facing;
    if (Math.abs(n + 0.5 - ALONG / 2) < 2) middleEdge += Math.abs(facing);
    innerEdge += Math.abs(edgeX[deep] * normalX + edgeY[deep] * normalY);
    crossingIn += Math.abs(leaving);
    crossingOn += Math.abs(edgeX[on] * normalY - edgeY[on] * normalX);
    crossingOut += Math.abs(left);
    runOn += leaving * left + Math.abs(leaving * left);
    innerStep += colourDistance(colour, within, deep);
    redder += red[within] - red[near];
    yellower += yellow[within] - yellow[near];
    standoutBeyond += standout[near] + standout[far];
    standoutDrop = Math.max(standoutDrop, standout[within] - standout[far]);
    touch = Math.max(touch, probes.belonging(within));
  }
  return {
    /** Edges that follow the side: all of it, its middle where a bow or a wing tip lies, and just inside it. */
    edge: logMean(edge, 0.05),
    middleEdge: middleEdge / 4,
    innerEdge: logMean(innerEdge, 0.05),
    /** An edge that keeps one sign all along, as a kerb's or a shadow's does. */
    plainEdge: Math.abs(signedEdge) / ALONG,
    /** Edges that meet the side squarely: inside it, on it, outside it, and right through it. */
    crossingIn: logMean(crossingIn, 0.05),
    crossingOn: logMean(crossingOn, 0.05),
    crossingOut: logMean(crossingOut, 0.05),
    runOn: Math.sqrt(runOn / (2 * ALONG)),
    /** A change of colour just inside the side, as at a gunwale or a bumper. */
    innerStep: logMean(innerStep, 0.2),
    /** A change of tint across the side, which the rim of a shadow lacks. */
    tint: logMean(Math.abs(redder) + Math.abs(yellower), 0.1),
    standoutBeyond: standoutBeyond / (2 * ALONG),
    /** These two ask only that the object reach the side somewhere. */
    standoutDrop,
    touch,
  };
}
