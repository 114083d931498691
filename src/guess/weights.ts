/**
 * What each cue adds to a candidate's score: [for a square box, for one at least twice as long as it is wide].
 * Planes and tanks are told by their outline, ships and cars by their flanks.
 *
 * bench/guess-weights.ts fits these to true boxes from the training halves of five public sets, with no class names.
 * Scores on those sets are therefore a little flattering; its --check scores each with that set left out of the fit.
 */
export const WEIGHTS = {
  layout: {
    aspect: [0.56, 0.63],
    aspectSquared: [-3.52, -0.36],
    size: [0.33, 0.45],
    thin: [-11.11, -7.13],
    offAlong: [-1.31, -1.15],
    offAcross: [-1.08, -1.2],
    crowding: [-6.78, -7.92],
    twinNearby: [0.15, 0.31],
    likeNearby: [1.02, 0.73],
    likeAnywhere: [0.73, 0.78],
    shapeAnywhere: [0.32, 0.44],
    likeDrawn: [0.13, -0.33],
    parallel: [1.83, 3.76],
  },
  body: {
    ribs: [-1.62, 9.29],
    aligned: [2.23, 0.78],
    standout: [4.6, 3.71],
    spine: [2.63, 5.12],
    unseen: [-8.99, -25.92],
    mirrored: [1.16, 2.25],
    mirroredEdges: [2.29, 0.49],
    flipped: [2.37, 0.64],
    variety: [-1.58, -2.21],
    busy: [1.76, 1.28],
  },
  flanks: {
    edge: [-0.14, 0.5],
    middleEdge: [2.19, -0.11],
    innerEdge: [-0.45, 0.43],
    plainEdge: [-2.59, -0.67],
    crossingIn: [0.41, 0.03],
    crossingOn: [0.17, -0.7],
    crossingOut: [-0.21, -0.83],
    runOn: [-4.07, -6.34],
    innerStep: [-0.26, 0.12],
    tint: [0.03, 0.61],
    standoutBeyond: [-2.19, 0.36],
    standoutDrop: [0.84, -0.67],
    touch: [0.4, 0.52],
  },
  ends: {
    edge: [-0.14, 0.17],
    middleEdge: [1.22, 1.49],
    innerEdge: [-0.38, 0.35],
    plainEdge: [-2.33, -1.46],
    crossingIn: [0.38, 0.6],
    crossingOn: [0.13, 0.01],
    crossingOut: [-0.23, -0.2],
    runOn: [-4.2, -1.58],
    innerStep: [0.71, 0.16],
    tint: [0.24, 0.27],
    standoutBeyond: [-1.45, -4.21],
    standoutDrop: [1.16, -0.58],
    touch: [0.26, 0.52],
  },
};
