/**
 * The size of a picture, and whether its file is whole, without decoding it: a folder of thousands opens at once,
 * and an oversized picture is refused before it takes any memory. Reading past the end throws a RangeError.
 */
import type { Size } from '../geometry/rect';
import type { ByteSource } from '../host/host';
import { charactersOf, viewOf } from './bytes';

export const CUT_SHORT = 'the file is cut short';

const viewAt = async (source: ByteSource, offset: number, length: number) => viewOf(await source.read(offset, length));

/** Searches from the end, since cameras may append data of their own after the closing mark. */
async function requireMark(source: ByteSource, mark: number[], from: number): Promise<void> {
  for (let end = source.size, span = 64; end > from; end -= span, span = 2 ** 20) {
    const start = Math.max(from, end - span);
    const bytes = await source.read(start, end - start + mark.length);
    for (let at = bytes.indexOf(mark[0]); at >= 0; at = bytes.indexOf(mark[0], at + 1)) {
      if (mark.every((byte, i) => bytes[at + i] === byte)) return;
    }
  }
  throw new Error(CUT_SHORT);
}

/** Whether EXIF data, from its TIFF header on, gives an orientation of 5 to 8, which swap width and height. */
function liesOnItsSide(exif: DataView): boolean {
  const little = exif.getUint8(0) === 0x49;
  const first = exif.getUint32(4, little) + 2;
  if (first > exif.byteLength) return false;
  const end = Math.min(first + 12 * exif.getUint16(first - 2, little), exif.byteLength - 10);
  for (let entry = first; entry < end; entry += 12) {
    if (exif.getUint16(entry, little) === 0x0112) return [5, 6, 7, 8].includes(exif.getUint16(entry + 8, little));
  }
  return false;
}

const upright = ({ width, height }: Size, onItsSide: boolean): Size =>
  onItsSide ? { width: height, height: width } : { width, height };

/** Markers are from ITU-T T.81, table B.1. */
export async function jpegSize(source: ByteSource): Promise<Size> {
  const [EXIF, SCAN, END, FILL] = [0xe1, 0xda, 0xd9, 0xff];
  const startsFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
  let size: Size | undefined;
  let onItsSide: boolean | undefined;
  for (let at = 2; ;) {
    const head = await source.read(at, 10);
    const view = viewOf(head);
    const [marker, length] = [view.getUint8(1), view.getUint16(2)];
    if (head[0] !== FILL || length < 2) throw new Error('the JPEG header is damaged');
    if (startsFrame(marker)) size = { width: view.getUint16(7), height: view.getUint16(5) };
    if (marker === EXIF && charactersOf(head).startsWith('Exif', 4)) {
      onItsSide ??= liesOnItsSide(await viewAt(source, at + 10, length - 8));
    }
    if (marker === SCAN && size) {
      await requireMark(source, [FILL, END], at);
      return upright(size, onItsSide ?? false);
    }
    at += marker === FILL ? 1 : 2 + length;
  }
}

export async function pngSize(source: ByteSource): Promise<Size> {
  const header = await viewAt(source, 16, 8);
  let onItsSide = false;
  for (let at = 8, type = ''; type !== 'IDAT';) {
    const chunk = await source.read(at, 8);
    if (chunk.length < 8) throw new Error(CUT_SHORT);
    const length = viewOf(chunk).getUint32(0);
    type = charactersOf(chunk.subarray(4));
    if (!/^[a-z]{4}$/i.test(type)) throw new Error('the PNG header is damaged');
    if (type === 'eXIf') onItsSide = liesOnItsSide(await viewAt(source, at + 8, length));
    at += 12 + length;
  }
  await requireMark(source, [...new TextEncoder().encode('IEND')], 0);
  return upright({ width: header.getUint32(0), height: header.getUint32(4) }, onItsSide);
}

/** The three layouts of RFC 9649: lossy, lossless and extended. */
export async function webpSize(source: ByteSource): Promise<Size> {
  const head = await source.read(0, 34);
  const view = viewOf(head);
  if (view.getUint32(4, true) + 8 > source.size) throw new Error(CUT_SHORT);
  const bits = (at: number, shift: number, count: number) => (view.getUint32(at, true) >>> shift) & (2 ** count - 1);
  const layout = charactersOf(head.subarray(12, 16));
  if (layout === 'VP8 ') return { width: bits(26, 0, 14), height: bits(26, 16, 14) };
  if (layout === 'VP8L') return { width: bits(21, 0, 14) + 1, height: bits(21, 14, 14) + 1 };
  return { width: bits(24, 0, 24) + 1, height: bits(27, 0, 24) + 1 };
}
