import * as tf from '@tensorflow/tfjs';
import { detach, withGradient } from './gradient';
import { pickRows } from './pick';

/**
 * Rotated RoIAlign with one bilinear read at the centre of each bin. Cells outside the map read 0.
 *
 * @param features [batch, levels, rows, columns, channels]
 * @param rois [batch, count, 6]: cx, cy, w, h in cells, with whole numbers at cell centres; the angle; the level.
 *   They get no gradient.
 * @returns [batch · count, bins · bins · channels], by bin row, bin column, channel
 */
export function roiAlign(features: tf.Tensor, rois: tf.Tensor, bins: number): tf.Tensor {
  const [batch, levels, rows, columns, channels] = features.shape;
  const [cx, cy, w, h, angle, level] = tf.split(detach(rois), 6, 2);
  const centres = Array.from({ length: bins }, (_, i) => (i + 0.5) / bins - 0.5);
  const u = w.mul(centres.flatMap(() => centres));
  const v = h.mul(centres.flatMap((centre) => centres.map(() => centre)));
  const x = cx.add(u.mul(angle.cos())).sub(v.mul(angle.sin())); // [batch, count, bins²]
  const y = cy.add(u.mul(angle.sin())).add(v.mul(angle.cos()));
  const map = level.add(tf.range(0, batch * levels, levels).reshape([batch, 1, 1]));
  const cells = features.reshape([-1, channels]);

  const tap = (at: tf.Tensor, offset: number, length: number) => {
    const index = at
      .floor()
      .add(offset)
      .clipByValue(0, length - 1);
    return {
      index,
      weight: tf
        .sub(1, at.sub(index).abs())
        .relu()
        .mul(index.equal(at.floor().add(offset)).toFloat()),
    };
  };
  const across = [0, 1].map((offset) => tap(x, offset, columns));
  const reads = [0, 1].flatMap((offset) => {
    const row = tap(y, offset, rows);
    const start = map.mul(rows).add(row.index).mul(columns);
    return across.map((column) =>
      scaleRows(pickRows(cells, start.add(column.index).flatten()), row.weight.mul(column.weight).reshape([-1, 1])),
    );
  });
  return tf.addN(reads).reshape([-1, bins * bins * channels]);
}

/** A product whose gradient skips the weights. */
const scaleRows = (x: tf.Tensor, weights: tf.Tensor) =>
  withGradient([x], () => ({
    value: weights.mul(x),
    saved: [weights],
    gradient: (dy, [weights]) => [dy.mul(weights)],
  }));
