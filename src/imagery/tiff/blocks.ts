/** One directory's samples, a tile or a strip at a time. */
import type { GeoTIFFImage, TypedArray } from 'geotiff';
import { intersectRects, type Rect, type Size } from '../../geometry/rect';
import type { Host } from '../../host/host';
import { messageOf } from '../../host/input-error';
import { cellsIn } from '../grid';
import type { Plane, Run } from '../stretch';
import { decoderFor, holdsPictures, toNativeOrder } from './decoders';
import { blockPlaces, hasPlainRows, sizeOf } from './file';

export interface Blocks {
  size: Size;
  /** The blocks that `rect` touches, row by row, cut off at the image's edge. Their rows are stored at full length. */
  touching(rect: Rect): Rect[];
  /** Undefined for a block that was never written, which is nodata. */
  read(block: Rect, bands: readonly number[]): Promise<Plane[] | undefined>;
}

export async function blocksOf(host: Host, image: GeoTIFFImage): Promise<Blocks> {
  const [decoder, { offsets, lengths }] = await Promise.all([decoderFor(host, image), blockPlaces(image)]);
  const [width, storedHeight] = [image.getTileWidth(), image.getTileHeight()];
  const height = hasPlainRows(image) ? 1 : storedHeight;
  const [columns, rows] = [Math.ceil(image.getWidth() / width), Math.ceil(image.getHeight() / storedHeight)];
  const planar = image.planarConfiguration === 2;
  const stride = holdsPictures(image) ? 4 : planar ? 1 : image.getSamplesPerPixel();

  async function plainRow(index: number, row: number): Promise<ArrayBufferLike> {
    const length = width * stride * image.getSampleByteSize(0);
    const [bytes] = await image.source.fetch([{ offset: Number(offsets[index]) + row * length, length }]);
    return toNativeOrder(image, bytes.slice(0));
  }

  async function unpack({ x, y, height }: Rect, plane: number): Promise<TypedArray | undefined> {
    const [column, row] = [x / width, Math.floor(y / storedHeight)];
    const index = (plane * rows + row) * columns + column;
    if (!Number(lengths[index])) return undefined;
    const damage = (cause: unknown) => new Error(`the TIFF is damaged at row ${y} (${messageOf(cause)})`);
    const unpacking = hasPlainRows(image)
      ? plainRow(index, y % storedHeight)
      : image.getTileOrStrip(column, row, plane, decoder).then(({ data }) => data);
    const values = image.getArrayForSample(0, await unpacking.catch((error) => Promise.reject(damage(error))));
    if (values.length < width * height * stride) throw damage('too few samples');
    return values;
  }

  return {
    size: { width, height },
    touching: (rect) => cellsIn(rect, { width, height }, sizeOf(image)),
    async read(block, bands) {
      const unpacked = new Map<number, TypedArray | undefined>();
      const planes: Plane[] = [];
      for (const band of bands) {
        const plane = planar ? band : 0;
        if (!unpacked.has(plane)) unpacked.set(plane, await unpack(block, plane));
        const values = unpacked.get(plane);
        if (!values) return undefined;
        planes.push({ values, first: planar ? 0 : band, stride });
      }
      return planes;
    },
  };
}

/** Reads overlap this far, to hide the wait for each. */
const READ_AHEAD_PIXELS = 2 ** 19;

/** Hands `visit` every row of every block inside `rect`. */
export async function eachRun(
  blocks: Blocks,
  rect: Rect,
  bands: readonly number[],
  visit: (planes: Plane[] | undefined, run: Run) => void,
): Promise<void> {
  const visitBlock = async (block: Rect) => {
    const planes = await blocks.read(block, bands);
    const { x, y, width, height } = intersectRects(block, rect) as Rect;
    for (let row = y; row < y + height; row++) {
      const from = (row - block.y) * blocks.size.width + x - block.x;
      visit(planes, { from, to: (row - rect.y) * rect.width + x - rect.x, count: width });
    }
  };
  const all = blocks.touching(rect);
  const atOnce = Math.ceil(READ_AHEAD_PIXELS / (blocks.size.width * blocks.size.height));
  for (let i = 0; i < all.length; i += atOnce) await Promise.all(all.slice(i, i + atOnce).map(visitBlock));
}
