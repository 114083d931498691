/** The browser's side of `Host`. It works in a page and in a worker. */
import type { ByteSource, Host } from '../host/host';

/** The cache leaves this much of the quota free for labels, which cannot be made again. */
const RESERVE_BYTES = 64 * 2 ** 20;

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

async function cacheFile(key: string, create: boolean): Promise<FileSystemFileHandle> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('cache', { create });
  return folder.getFileHandle(encodeURIComponent(key), { create });
}

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('the browser has too little memory for this image');
  return context;
}

export const browserHost: Host = {
  async decodeImage(bytes) {
    const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' });
    const { width, height } = bitmap;
    const context = canvasOf(width, height);
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return { width, height, data: context.getImageData(0, 0, width, height).data };
  },

  async encodeImage({ width, height, data }, type) {
    const context = canvasOf(width, height);
    context.putImageData(new ImageData(data, width, height), 0, 0);
    return bytesOf(await context.canvas.convertToBlob({ type, quality: 0.92 }));
  },

  cache: {
    async get(key) {
      try {
        const file = await (await cacheFile(key, false)).getFile();
        // A file stays empty until its first write has finished.
        return file.size ? await bytesOf(file) : undefined;
      } catch {
        return undefined;
      }
    },
    async put(key, bytes) {
      const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
      if (usage + RESERVE_BYTES > quota) throw new Error("the browser's storage is nearly full");
      const writer = await (await cacheFile(key, true)).createWritable();
      await writer.write(bytes);
      await writer.close();
    },
  },
};

export const blobSource = (name: string, blob: Blob): ByteSource => ({
  name,
  size: blob.size,
  read: (offset, length) => bytesOf(blob.slice(offset, offset + length)),
});
