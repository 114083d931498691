import type { Colour } from './colour';
import { AREA, SIDE } from './grid';

/** From 0 to 1: how much the colour must change on the easiest way to a pixel from the chip's rim or from nodata. */
export function standoutOf([light, red, yellow]: Colour, valid: Uint8Array): Float32Array {
  const tint = new Float32Array(AREA);
  for (let i = 0; i < AREA; i++) tint[i] = Math.abs(red[i]) + Math.abs(yellow[i]);
  const standout = barriersOf(light, valid);
  const ofTint = barriersOf(tint, valid);
  for (let i = 0; i < AREA; i++) {
    const squared = (standout[i] + ofTint[i]) ** 2;
    standout[i] = squared / (squared + 4);
  }
  return standout;
}

/** The minimum barrier distance from the rim, by three raster scans (Zhang and others, 2015). */
function barriersOf(channel: Float32Array, valid: Uint8Array): Float32Array {
  const barrier = new Float32Array(AREA);
  for (let row = SIDE; row < AREA - SIDE; row += SIDE) {
    for (let i = row + 1; i < row + SIDE - 1; i++) barrier[i] = valid[i] ? Infinity : 0;
  }
  const low = channel.slice();
  const high = channel.slice();
  for (let scan = 0, step = 1; scan < 3; scan++, step = -step) {
    for (let n = SIDE, i = step > 0 ? SIDE : AREA - SIDE - 1; n < AREA - SIDE; n++, i += step) {
      const value = channel[i];
      // From the pixel before in the row, then from the one in the row before.
      for (let way = 0, from = i - step; way < 2; way++, from = i - step * SIDE) {
        const top = high[from] > value ? high[from] : value;
        const bottom = low[from] < value ? low[from] : value;
        if (top - bottom >= barrier[i]) continue;
        barrier[i] = top - bottom;
        high[i] = top;
        low[i] = bottom;
      }
    }
  }
  return barrier;
}
