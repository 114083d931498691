import sharp from 'sharp';
import { nodeHost } from '../../cli/host';
import { wholeRect } from '../../geometry/rect';
import type { Pixels } from '../../host/host';
import { bytesSource } from '../bytes';
import type { Bands } from '../imagery';
import { createImagery } from '../open';
import { probeImage } from '../probe';

export const sourceOf = (name: string, bytes: Uint8Array | string) =>
  bytesSource(name, new Uint8Array(Buffer.from(bytes)));

/** An RGB picture for sharp to encode. */
export function painted(width: number, height: number, colourAt: (x: number, y: number) => number[]) {
  const data = new Uint8Array(width * height * 3);
  for (let i = 0; i < width * height; i++) data.set(colourAt(i % width, Math.floor(i / width)), 3 * i);
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export const pixelAt = ({ data, width }: Pixels, x: number, y: number) => [
  ...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4),
];

/** Opens a file as the command line would, with a cache in memory. */
export async function opened(
  bytes: Uint8Array,
  { bands, stamp, store = new Map() }: { bands?: Bands; stamp?: string; store?: Map<string, Uint8Array> } = {},
) {
  const source = { ...sourceOf('test', bytes), stamp };
  const image = { id: 'test', name: 'test', ...(await probeImage(source)), bands };
  const cache = { get: async (key) => store.get(key), put: async (key, value) => void store.set(key, value) };
  const progress: number[] = [];
  const imagery = createImagery(
    { ...nodeHost, cache },
    async () => source,
    (_, share) => progress.push(share),
  );
  const read = (window = wholeRect(image), size = { width: window.width, height: window.height }) =>
    imagery.read(image, window, size);
  return { image, read, progress };
}
