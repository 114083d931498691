/** Uncompressed BMP, as in HRSC2016. It is decoded here because sharp reads no BMP. */
import type { Size } from '../geometry/rect';
import type { ByteSource, Pixels } from '../host/host';
import { viewOf } from './bytes';
import { CUT_SHORT } from './headers';
import { blankPixels } from './pixels';

const [PLAIN, BIT_FIELDS] = [0, 3];

function layoutOf(header: Uint8Array) {
  const view = viewOf(header);
  const start = view.getUint32(10, true);
  const palette = 14 + view.getUint32(14, true);
  const width = view.getInt32(18, true);
  const rows = view.getInt32(22, true);
  const bits = view.getUint16(28, true);
  const compression = view.getUint32(30, true);
  const blueFirst = compression === PLAIN || (compression === BIT_FIELDS && view.getUint32(54, true) === 0xff0000);
  if (!blueFirst || ![1, 4, 8, 24, 32].includes(bits)) {
    throw new Error('only uncompressed BMP of 1, 4, 8, 24 or 32 bits can be read; save it as PNG');
  }
  const stride = Math.ceil((width * bits) / 32) * 4;
  return { width, height: Math.abs(rows), bottomUp: rows > 0, bits, start, stride, palette };
}

export async function bmpSize(source: ByteSource): Promise<Size> {
  const { width, height, start, stride } = layoutOf(await source.read(0, 58));
  if (start + stride * height > source.size) throw new Error(CUT_SHORT);
  return { width, height };
}

export function decodeBmp(bytes: Uint8Array): Pixels {
  const { width, height, bottomUp, bits, start, stride, palette } = layoutOf(bytes);
  const pixels = blankPixels({ width, height });
  const { data } = pixels;
  for (let y = 0, to = 0; y < height; y++) {
    const row = start + (bottomUp ? height - 1 - y : y) * stride;
    for (let bit = 0; bit < width * bits; bit += bits) {
      const at = row + (bit >> 3);
      const blue = bits > 8 ? at : palette + 4 * ((bytes[at] >> (8 - bits - (bit & 7))) & ((1 << bits) - 1));
      data[to++] = bytes[blue + 2];
      data[to++] = bytes[blue + 1];
      data[to++] = bytes[blue];
      data[to++] = 255;
    }
  }
  return pixels;
}
