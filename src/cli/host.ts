import { type FileHandle, open, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import type { ByteSource, Host } from '../host/host';
import { charactersOf } from '../imagery/bytes';
import { blaming } from '../imagery/probe';
import { writeOutput } from './output';

export const CACHE_FOLDER = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pinbox');

const cachePath = (key: string) => join(CACHE_FOLDER, encodeURIComponent(key));

export const nodeHost: Host = {
  async decodeImage(bytes) {
    // As in the studio, so that both see the same pixels: colour profiles are ignored, and so is a WebP's orientation.
    const autoOrient = charactersOf(bytes.subarray(0, 4)) !== 'RIFF';
    const image = sharp(bytes, { autoOrient, ignoreIcc: true, failOn: 'error' });
    const { data, info } = await image.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const clamped = new Uint8ClampedArray(data.buffer, data.byteOffset, data.length);
    return { width: info.width, height: info.height, data: clamped };
  },

  async encodeImage({ width, height, data }, type) {
    const image = sharp(data, { raw: { width, height, channels: 4 } });
    return new Uint8Array(await (type === 'image/png' ? image.png() : image.jpeg({ quality: 92 })).toBuffer());
  },

  cache: {
    get: (key) => readFile(cachePath(key)).catch(() => undefined),
    put: (key, bytes) => writeOutput(cachePath(key), bytes, []),
  },
};

/** `size` is the file's. */
export async function readRange(file: FileHandle, size: number, offset: number, length: number) {
  const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
  return bytes.subarray(0, (await file.read(bytes, 0, bytes.length, offset)).bytesRead);
}

/** The file is opened for each read, so that thousands of sources hold no descriptors. */
export async function fileSource(name: string, path: string): Promise<ByteSource> {
  const { size, mtimeMs, ctimeMs } = await blaming(name, () => stat(path));
  return {
    name,
    size,
    // Copying and unpacking tools set mtime as they please. None can set ctime.
    stamp: `${mtimeMs}-${ctimeMs}`,
    async read(offset, length) {
      const file = await open(path);
      try {
        return await readRange(file, size, offset, length);
      } finally {
        await file.close();
      }
    },
  };
}
