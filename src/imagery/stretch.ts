/** From samples of any depth to 8-bit colour. */

/** One band of a block: the sample of its pixel i is `values[first + i * stride]`. */
export interface Plane {
  values: ArrayLike<number>;
  first: number;
  stride: number;
}

/** Part of one row: `count` pixels, from number `from` in a block, that go to number `to` in a rectangle. */
export interface Run {
  from: number;
  to: number;
  count: number;
}

/** Colours a run of pixels, and leaves nodata as it is. */
export type Painter = (planes: Plane[], run: Run, data: Uint8ClampedArray) => void;

/** The values shown as black and as white. */
export type Stretch = readonly [low: number, high: number];

/** This share of the values is clipped at either end. */
const CLIPPED = 0.01;

/** Leave out nodata, and the values that mark fill or saturation: they may take any share of an image. */
export function stretchOf(samples: number[]): Stretch {
  const sorted = Float64Array.from(samples).sort();
  if (!sorted.length) return [0, 1];
  const between = (share: number) => [share, 1 - share].map((at) => sorted[Math.round(at * (sorted.length - 1))]);
  const [low, high] = [between(CLIPPED), between(0)].find(([low, high]) => low < high) ?? [
    sorted[0] - 1,
    sorted[0] + 1,
  ];
  return [low, high];
}

/** Takes planes of red, green, blue, and alpha if there is any. Partial alpha counts as solid. */
export function stretchedPainter(stretches: Stretch[], nodata: number): Painter {
  const [redLow, greenLow, blueLow] = stretches.map(([low]) => low);
  const [redGain, greenGain, blueGain] = stretches.map(([low, high]) => 255 / (high - low));
  return ([red, green, blue, alpha], { from, to, count }, data) => {
    const { stride } = red;
    for (let i = from * stride, at = to * 4; at < (to + count) * 4; i += stride, at += 4) {
      const r = red.values[red.first + i];
      const g = green.values[green.first + i];
      const b = blue.values[blue.first + i];
      if ((r === nodata && g === nodata && b === nodata) || Number.isNaN(r + g + b)) continue;
      if (alpha && !alpha.values[alpha.first + i]) continue;
      data[at] = (r - redLow) * redGain;
      data[at + 1] = (g - greenLow) * greenGain;
      data[at + 2] = (b - blueLow) * blueGain;
      data[at + 3] = 255;
    }
  };
}
