import type { ByteSource } from '../host/host';
import { InputError, messageOf } from '../host/input-error';
import { readingAhead } from '../host/read-ahead';
import { bmpSize } from './bmp';
import { charactersOf } from './bytes';
import { CUT_SHORT, jpegSize, pngSize, webpSize } from './headers';
import type { ImageInfo } from './raster';

/** A picture is decoded whole, at four bytes a pixel. The largest aerial cameras take 151 million. */
const MAX_PICTURE_PIXELS = 160e6;
/** The longest side that browsers decode. */
const MAX_PICTURE_SIDE = 32_767;

/** A header is read a few bytes at a time, and is seldom longer than this. */
const HEADER_BYTES = 2 ** 16;

const SIGNATURES = {
  jpeg: /^\xff\xd8\xff/,
  png: /^\x89PNG/,
  webp: /^RIFF.{4}WEBP/s,
  bmp: /^BM.{14}\0\0/s,
  tiff: /^(II[*+]\0|MM\0[*+])/,
};

type ImageKind = keyof typeof SIGNATURES;

/** By content, so that a PNG named .jpg opens. */
export async function kindOf(source: ByteSource): Promise<ImageKind> {
  if (!source.size) throw new Error('the file is empty');
  const head = charactersOf(await source.read(0, 18));
  const kind = (Object.keys(SIGNATURES) as ImageKind[]).find((kind) => SIGNATURES[kind].test(head));
  if (!kind) throw new Error('not an image: its content is not JPEG, PNG, WebP, BMP or TIFF');
  return kind;
}

/** Runs `read`, and blames whatever goes wrong on the file. */
export async function blaming<T>(file: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(messageOf(error), { file });
  }
}

async function readHeader(source: ByteSource): Promise<ImageInfo> {
  const kind = await kindOf(source);
  if (kind === 'tiff') return (await import('./tiff/tiff')).probeTiff(source);
  const { width, height } = await { jpeg: jpegSize, png: pngSize, webp: webpSize, bmp: bmpSize }[kind](source);
  if (width < 1 || height < 1) throw new Error('the image has no pixels');
  if (width * height > MAX_PICTURE_PIXELS || Math.max(width, height) > MAX_PICTURE_SIDE) {
    const limit = `${MAX_PICTURE_PIXELS / 1e6} million pixels and ${MAX_PICTURE_SIDE} a side`;
    throw new Error(`${width} × ${height} is past this format's limit of ${limit}; save it as a tiled TIFF`);
  }
  return { width, height };
}

/** Reads an image's header. An empty, cut, oversized or foreign file is an InputError. */
export const probeImage = (source: ByteSource): Promise<ImageInfo> =>
  blaming(source.name, () =>
    readHeader(readingAhead(source, HEADER_BYTES)).catch((error: unknown) => {
      throw error instanceof RangeError ? new Error(CUT_SHORT) : error;
    }),
  );
