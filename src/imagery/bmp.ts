/** Uncompressed BMP, as in HRSC2016. It is decoded here because sharp reads no BMP. */
import type { ByteSource, Pixels } from '../host/host';
import { readAll, viewOf } from './bytes';
import { CUT_SHORT } from './headers';
import { blankPixels } from './pixels';

const [PLAIN, BIT_FIELDS] = [0, 3];

export async function bmpLayout(source: ByteSource) {
  const view = viewOf(await source.read(0, 58));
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
  if (start + stride * Math.abs(rows) > source.size) throw new Error(CUT_SHORT);
  return { width, height: Math.abs(rows), bottomUp: rows > 0, bits, start, stride, palette };
}

export async function decodeBmp(source: ByteSource): Promise<Pixels> {
  const { width, height, bottomUp, bits, start, stride, palette } = await bmpLayout(source);
  const bytes = await readAll(source);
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
