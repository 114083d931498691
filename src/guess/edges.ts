import { range } from 'd3-array';
import type { Colour } from './colour';
import { AREA, MIDDLE, pixelAt, SIDE } from './grid';

/** The gradient of the channel that changes most, squashed to a length under 1. */
export interface Edges {
  edgeX: Float32Array;
  edgeY: Float32Array;
}

const ANGLE_BINS = 45;

/** The border of the data is no edge. */
export function edgesOf(colour: Colour, valid: Uint8Array): Edges {
  const edgeX = new Float32Array(AREA);
  const edgeY = new Float32Array(AREA);
  const strength = new Float32Array(AREA);
  for (const c of colour) {
    for (let row = SIDE; row < AREA - SIDE; row += SIDE) {
      for (let i = row + 1; i < row + SIDE - 1; i++) {
        const falling = c[i + SIDE + 1] - c[i - SIDE - 1];
        const rising = c[i - SIDE + 1] - c[i + SIDE - 1];
        // Scharr's weights, which favour no direction.
        const x = (10 * (c[i + 1] - c[i - 1]) + 3 * (falling + rising)) / 16;
        const y = (10 * (c[i + SIDE] - c[i - SIDE]) + 3 * (falling - rising)) / 16;
        if (x * x + y * y <= strength[i]) continue;
        strength[i] = x * x + y * y;
        edgeX[i] = x;
        edgeY[i] = y;
      }
    }
  }
  for (let i = SIDE + 1; i < AREA - SIDE - 1; i++) {
    const whole = valid[i - SIDE - 1] & valid[i - SIDE + 1] & valid[i + SIDE - 1] & valid[i + SIDE + 1];
    const squash = whole / (Math.sqrt(strength[i]) + 1);
    edgeX[i] *= squash;
    edgeY[i] *= squash;
  }
  return { edgeX, edgeY };
}

/** The two commonest directions of edges near the click, within a quarter turn. */
export function mainAngles({ edgeX, edgeY }: Edges): number[] {
  const votes = new Float32Array(ANGLE_BINS);
  const radius = 24;
  for (let y = -radius; y < radius; y++) {
    for (let x = -radius + (y & 1); x < radius; x += 2) {
      const nearness = 1 - Math.sqrt(x * x + y * y) / radius;
      if (nearness <= 0) continue;
      const i = pixelAt(MIDDLE + x, MIDDLE + y);
      const quarters = Math.atan2(edgeY[i], edgeX[i]) / (Math.PI / 2) + 2;
      votes[Math.round(quarters * ANGLE_BINS) % ANGLE_BINS] += nearness * (edgeX[i] ** 2 + edgeY[i] ** 2);
    }
  }
  const at = (values: Float32Array, bin: number) => values[(bin + ANGLE_BINS) % ANGLE_BINS];
  const blur = (values: Float32Array) => values.map((value, bin) => at(values, bin - 1) + value + at(values, bin + 1));
  const smooth = blur(blur(votes));
  return range(ANGLE_BINS)
    .filter((bin) => smooth[bin] > at(smooth, bin - 1) && smooth[bin] >= at(smooth, bin + 1))
    .sort((a, b) => smooth[b] - smooth[a])
    .slice(0, 2)
    .map((bin) => (bin * Math.PI) / 2 / ANGLE_BINS);
}
