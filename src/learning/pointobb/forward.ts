/** PointOBB from chips to boxes: angles, the coarse bag, its merged box, the refined bag, and its merged box. */
import * as tf from '@tensorflow/tfjs';
import { detach } from '../../compute/ops/gradient';
import { roiAlign } from '../../compute/ops/roi-align';
import { upsample } from '../../compute/ops/upsample';
import type { Mode, Weights } from '../network/weights';
import { type Boxes, choose } from '../tensor-maths';
import { coarseBag, levelOf, mergeBest, refinedBag, validity } from './bags';
import { decodeAngle, dualStream, type Streams } from './losses';
import { ANGLE_WINDOW, BINS, FINE_STRIDE, type PointObbNetworks } from './network';

export interface ChipBatch {
  /** [B, 64, 64, 4] */
  chips: tf.Tensor;
  /** One-hot, [B, K + 1]. */
  labels: tf.Tensor;
  /** [B, 1] each: the view's zoom and angle, which its proposals follow, and 1 where the predicted angle replaces that. */
  zoom: tf.Tensor;
  viewAngle: tf.Tensor;
  predictedAngle: tf.Tensor;
}

export interface Stage extends Streams {
  proposals: Boxes;
  /** Of the bag's own class, [B, N]: the instance stream, and its product with the class stream. */
  ownInstances: tf.Tensor;
  scores: tf.Tensor;
  merged: Boxes;
}

export interface Forward {
  /** [B], from both levels' cells round the click. */
  angle: tf.Tensor;
  /** [B, 3] for each level. */
  codes: tf.Tensor[];
  coarse: Stage;
  refined: Stage & { valid: tf.Tensor };
  /** The MIL layers' outputs, each [B, N, classes], for any other boxes [B, N]. */
  heads: (boxes: Boxes) => Record<string, tf.Tensor>;
}

export function forward(
  networks: PointObbNetworks,
  weights: Weights,
  batch: ChipBatch,
  mode: Mode,
  ds: boolean,
): Forward {
  const { level0, level1 } = weights.run(networks.backbone, batch.chips, mode, { pixels: true });

  // Dense-to-dense: on each level, the 3 × 3 cells round the click are its positives. Codes are averaged, then decoded.
  const [code0, code1] = [level0, level1].map((level) =>
    centralCells(weights.run(networks.angles, centralCells(level, ANGLE_WINDOW), mode).code, 3).mean([1, 2]),
  );
  const pooled = code0.add(code1).mul(0.5);
  // Dense-to-sparse: a proposal takes the angle of the level that it is read from.
  const [angle0, angle1] = (ds ? [code0, code1] : [pooled, pooled]).map((code) =>
    decodeAngle(detach(code)).expandDims(1),
  );
  const angleFor = (level: tf.Tensor) => choose(batch.predictedAngle, choose(level, angle1, angle0), batch.viewAngle);

  const pyramid = tf.stack([level0, upsample(level1)], 1);
  const heads = (boxes: Boxes) => {
    const outputs = weights.run(networks.bags, roiAlign(pyramid, inCells(boxes), BINS), mode);
    const shaped = Object.entries(outputs).map(([name, rows]) => [name, rows.reshape([...boxes.w.shape, -1])] as const);
    return Object.fromEntries(shaped);
  };

  const proposals = coarseBag(batch.zoom, angleFor);
  const { coarseClasses, coarseInstances } = heads(proposals);
  const coarse = stage(proposals, dualStream(tf.softmax(coarseClasses), coarseInstances), batch.labels);

  const closer = refinedBag(coarse.merged);
  const valid = validity(closer);
  const { refinedClasses, refinedInstances } = heads(closer);
  const refined = stage(
    closer,
    dualStream(refinedClasses.sigmoid(), refinedInstances, valid),
    foreground(batch.labels),
  );

  return { angle: decodeAngle(pooled), codes: [code0, code1], coarse, refined: { ...refined, valid }, heads };
}

/** Labels without their background column. */
export const foreground = (labels: tf.Tensor): tf.Tensor => labels.slice([0, 0], [-1, (labels.shape[1] as number) - 1]);

function stage(proposals: Boxes, streams: Streams, labels: tf.Tensor): Stage {
  const own = (scores: tf.Tensor) => scores.mul(labels.expandDims(1)).sum(2);
  const ownInstances = own(streams.instances);
  const scores = own(streams.classes).mul(ownInstances);
  return { ...streams, proposals, ownInstances, scores, merged: mergeBest(proposals, scores) };
}

/** The click's cell is the last before the middle of a map of even side, and the middle one of an odd side. */
function centralCells(map: tf.Tensor, side: number): tf.Tensor {
  const first = Math.floor(((map.shape[1] as number) - side) / 2);
  return map.slice([0, first, first, 0], [-1, side, side, -1]);
}

/** "Same" padding puts the centre of cell i at pixel (i + 1) · stride − ½. */
function inCells(boxes: Boxes): tf.Tensor {
  const [x, y] = [boxes.cx, boxes.cy].map((centre) => centre.add(0.5).div(FINE_STRIDE).sub(1));
  return tf.stack([x, y, boxes.w.div(FINE_STRIDE), boxes.h.div(FINE_STRIDE), boxes.angle, levelOf(boxes)], 2);
}
