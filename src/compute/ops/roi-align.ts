import * as tf from '@tensorflow/tfjs';
import { detach } from './gradient';
import { mixRows } from './pick';

/**
 * Rotated RoIAlign with one bilinear read at the centre of each bin. Cells outside the map read 0.
 *
 * @param features [batch, levels, rows, columns, channels]
 * @param rois [batch, count, 6]: cx, cy, w, h in cells, with whole numbers at cell centres; the angle; the level.
 *   They get no gradient.
 * @returns [batch · count, bins · bins · channels], by bin row, bin column, channel
 */
export function roiAlign(features: tf.Tensor, rois: tf.Tensor, bins: number): tf.Tensor {
  const [batch, , rows, columns, channels] = features.shape;
  const [cx, cy, w, h, angle, level] = tf.split(detach(rois), 6, 2);
  const centres = Array.from({ length: bins }, (_, i) => (i + 0.5) / bins - 0.5);
  const u = w.mul(centres.flatMap(() => centres));
  const v = h.mul(centres.flatMap((centre) => centres.map(() => centre)));
  const across = neighbours(cx.add(u.mul(angle.cos())).sub(v.mul(angle.sin())), columns); // [batch, count, bins²]
  const down = neighbours(cy.add(u.mul(angle.sin())).add(v.mul(angle.cos())), rows);

  const taps = down.flatMap((row) => {
    const start = level.mul(rows).add(row.index).mul(columns);
    return across.map((column) => ({ index: start.add(column.index), weight: row.weight.mul(column.weight) }));
  });
  const indices = tf.stack(taps.map(({ index }) => index)).reshape([4, batch, -1]);
  const weights = tf.stack(taps.map(({ weight }) => weight)).reshape([4, batch, -1]);
  return mixRows(features.reshape([batch, -1, channels]), indices, weights).reshape([-1, bins * bins * channels]);
}

/** The cells on either side of each position. At an edge they are the two nearest inside, which the tent weighs right. */
function neighbours(position: tf.Tensor, length: number): { index: tf.Tensor; weight: tf.Tensor }[] {
  const first = position.floor().clipByValue(0, Math.max(0, length - 2));
  const tent = (index: tf.Tensor) => ({ index, weight: tf.sub(1, position.sub(index).abs()).relu() });
  return [tent(first), length > 1 ? tent(first.add(1)) : { index: first, weight: tf.zerosLike(first) }];
}
