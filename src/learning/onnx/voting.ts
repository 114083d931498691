/** `voted`, as ONNX nodes. Every cell is voted on, and the caller drops those that are no candidates. */
import { CODE_NUMBERS } from '../box-code';
import { FAR } from '../soodpp/looks';
import { CENTERNESS, IOU, STRIDE } from '../soodpp/network';
import { MOST_PROBABILITY, VOTE_REACH, VOTERS } from '../soodpp/voting';
import { angleOf, sideOf } from './box-code';
import type { Graph, Value } from './graph';
import type { Look } from './looks';
import { COLUMNS, ROWS } from './pyramid';

/** Maps: a list of them for the code, and one with a channel per class for the probability. */
interface Cells {
  code: Value[];
  probability: Value;
  quality: Value;
}

export function cellsOf(g: Graph, { boxes, classes }: Look): Cells {
  const outputs = g.channels(boxes, IOU + 1);
  const quality = g.op('Sqrt', [g.mul(g.op('Sigmoid', [outputs[CENTERNESS]]), g.op('Sigmoid', [outputs[IOU]]))]);
  return { code: outputs.slice(0, CODE_NUMBERS), probability: g.op('Sigmoid', [classes]), quality };
}

export function voted(g: Graph, near: Cells, far: Cells): Cells {
  const [ofNear, ofFar] = [votesOn(g, near, near, 1), votesOn(g, near, far, FAR)];
  const votes = [...ofNear, ...ofFar];
  const weighted = votes.map(({ code, weight }) => g.mul(code, weight));
  const total = g.op('Max', [
    g.op(
      'Sum',
      votes.map(({ weight }) => weight),
    ),
    1e-30,
  ]);
  const second = g.op(
    'Max',
    ofFar.map(({ scores, nearness }) => g.mul(scores, g.op('Sqrt', [nearness]))),
  );
  const mean = g.op('Mean', [near.probability, g.div(second, near.quality)]);
  return {
    code: g.channels(g.div(g.op('Sum', weighted), total), CODE_NUMBERS),
    probability: g.op('Min', [mean, MOST_PROBABILITY]),
    quality: near.quality,
  };
}

function votesOn(g: Graph, near: Cells, look: Cells, zoom: number) {
  const [x, y, logW, logH, ...turn] = near.code;
  const angle = angleOf(g, turn);
  const [cos, sin] = [g.op('Cos', [angle]), g.op('Sin', [angle])];
  const length = g.mul(sideOf(g, logW), VOTE_REACH.along / STRIDE);
  const width = g.mul(sideOf(g, logH), VOTE_REACH.across / STRIDE);
  const square = (value: Value) => g.mul(value, value);

  // A cell beyond the edge scores 0, and so has no vote.
  const padded = (map: Value) => g.op('Pad', [map, g.integers([0, 0, 1, 1, 0, 0, 1, 1])]);
  const maps = [g.op('Concat', look.code, { axis: 1 }), g.mul(look.probability, look.quality)].map(padded);
  const axes = [COLUMNS, ROWS];
  const places = axes.map((axis) => g.centres(g.lengthOf(x, axis)));

  return VOTERS.map((shift) => {
    const voters = places.map((place, i) => g.add(g.op('Floor', [g.mul(place, zoom)]), shift[i]));
    const indices = voters.map((voter) => g.toInteger(g.add(voter, 1)));
    const [coded, scores] = maps.map((map) =>
      axes.reduce((part, axis, i) => g.op('Gather', [part, indices[i]], { axis }), map),
    );
    const given = g.channels(coded, CODE_NUMBERS);
    const centre = axes.map((axis, i) =>
      g.add(g.div(given[i], zoom), g.along(axis, g.sub(g.div(g.add(voters[i], 0.5), zoom), places[i]))),
    );
    const sides = given.slice(2, 4).map((log) => g.sub(log, Math.log(zoom)));
    const [right, down] = [g.sub(centre[0], x), g.sub(centre[1], y)];
    const along = g.div(g.add(g.mul(right, cos), g.mul(down, sin)), length);
    const across = g.div(g.sub(g.mul(down, cos), g.mul(right, sin)), width);
    const nearness = g.op('Exp', [g.op('Neg', [g.add(square(along), square(across))])]);
    const weight = g.mul(square(g.op('ReduceMax', [scores], { axes: [1] })), nearness);
    return { code: g.op('Concat', [...centre, ...sides, ...given.slice(4)], { axis: 1 }), scores, nearness, weight };
  });
}
