/**
 * PNG with 16 bits a sample, as thermal cameras and radar write it. A browser keeps only the high byte, which leaves
 * most such images black, so they are decoded here and stretched like a TIFF.
 */
import { range } from 'd3-array';
import type { Pixels } from '../host/host';
import { charactersOf, viewOf } from './bytes';
import { blankPixels } from './pixels';
import { stretchedPainter, stretchOf } from './stretch';

/** By colour type, the samples that are red, green, blue and alpha. */
const BANDS: Record<number, number[]> = { 0: [0, 0, 0], 2: [0, 1, 2], 4: [0, 0, 0, 1], 6: [0, 1, 2, 3] };
const SAMPLED_PIXELS = 250_000;

export const isDeepPng = (png: Uint8Array): boolean => png[24] === 16;

/** Reads no more than `length` bytes, whatever the file would unpack to. */
async function inflateImageData(png: Uint8Array<ArrayBuffer>, length: number): Promise<Uint8Array> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let at = 8; at + 12 <= png.length;) {
    const end = at + 8 + viewOf(png).getUint32(at);
    if (charactersOf(png.subarray(at + 4, at + 8)) === 'IDAT') parts.push(png.subarray(at + 8, end));
    at = end + 4;
  }
  const reader = new Blob(parts).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const { value } = await reader.read();
    if (!value) throw new Error('the PNG holds too few rows');
    bytes.set(value.subarray(0, length - filled), filled);
    filled += value.length;
  }
  return bytes;
}

/** The filters of the PNG specification, section 9. */
function predicted(filter: number, left: number, up: number, corner: number): number {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
  if (filter === 3) return (left + up) >> 1;
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Each row of `bytes` is a filter's number and then `rowSamples` big-endian samples. */
function unfilter(bytes: Uint8Array, rowSamples: number, channels: number): Uint16Array {
  const [rowLength, back] = [2 * rowSamples, 2 * channels];
  const values = new Uint16Array((bytes.length / (rowLength + 1)) * rowSamples);
  let above: Uint8Array = new Uint8Array(rowLength);
  for (let at = 0, to = 0; at < bytes.length; at += rowLength + 1) {
    const row = bytes.subarray(at + 1, at + 1 + rowLength);
    for (let i = 0; i < rowLength; i++) {
      row[i] += predicted(bytes[at], i < back ? 0 : row[i - back], above[i], i < back ? 0 : above[i - back]);
    }
    for (let i = 0; i < rowLength; i += 2) values[to++] = (row[i] << 8) | row[i + 1];
    above = row;
  }
  return values;
}

export async function decodeDeepPng(png: Uint8Array<ArrayBuffer>): Promise<Pixels> {
  const [width, height, bands] = [viewOf(png).getUint32(16), viewOf(png).getUint32(20), BANDS[png[25]]];
  if (!bands || png[28]) throw new Error('an interlaced PNG of 16 bits cannot be read; save it without interlacing');
  const stride = Math.max(...bands) + 1;
  const values = unfilter(await inflateImageData(png, (2 * width * stride + 1) * height), width * stride, stride);
  const sampled = range(0, width * height, Math.ceil((width * height) / SAMPLED_PIXELS));
  const samplesOf = (band: number) => sampled.map((pixel) => values[pixel * stride + band]);
  const stretches = bands
    .slice(0, 3)
    .map((band) => stretchOf(samplesOf(band).filter((value) => value > 0 && value < 0xffff)));
  const pixels = blankPixels({ width, height });
  const planes = bands.map((first) => ({ values, first, stride }));
  stretchedPainter(stretches, NaN)(planes, { from: 0, to: 0, count: width * height }, pixels.data);
  return pixels;
}
