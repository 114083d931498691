/** A TIFF's directories: the image, its overviews and their masks. Tag values are from TIFF 6.0. */
import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import type { Size } from '../../geometry/rect';
import type { ByteSource } from '../../host/host';
import { CUT_SHORT } from '../headers';

/** A square of 1,000 km at one metre a pixel. */
const MAX_TIFF_SIDE = 1_000_000;
/** A compressed tile or strip can only be unpacked whole. */
const MAX_BLOCK_BYTES = 256 * 2 ** 20;
/** Hyperspectral sensors have a few hundred. */
const MAX_BANDS = 1024;
/** More than any pyramid with masks has. It also ends a chain of directories that loops. */
const MAX_DIRECTORIES = 48;

const [REDUCED, MASK] = [1, 4];

/** The image at one resolution. */
export interface Resolution {
  image: GeoTIFFImage;
  mask?: GeoTIFFImage;
}

export const sizeOf = (image: GeoTIFFImage): Size => ({ width: image.getWidth(), height: image.getHeight() });

/** Where each tile or strip lies in the file. A length of 0 marks one that was never written. */
export async function blockPlaces({ fileDirectory, isTiled }: GeoTIFFImage) {
  const offsets = (await fileDirectory.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const lengths = (await fileDirectory.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  return { offsets, lengths };
}

/** Whether any row can be read alone, however tall its strip is. */
export const hasPlainRows = (image: GeoTIFFImage): boolean =>
  !image.isTiled && (image.fileDirectory.getValue('Compression') ?? 1) === 1 && image.getBitsPerSample() % 8 === 0;

async function check(image: GeoTIFFImage, fileSize: number): Promise<void> {
  const { width, height } = sizeOf(image);
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  if (!(width && height && blockWidth && blockHeight)) throw new Error('the image has no pixels');
  if (Math.max(width, height) > MAX_TIFF_SIDE) {
    throw new Error(`${width} × ${height} is past the limit of ${MAX_TIFF_SIDE} pixels a side`);
  }
  if (image.getSamplesPerPixel() > MAX_BANDS) throw new Error(`it has more than the limit of ${MAX_BANDS} bands`);
  if (blockWidth * (hasPlainRows(image) ? 1 : blockHeight) * image.getBytesPerPixel() > MAX_BLOCK_BYTES) {
    throw new Error(`one strip or tile is past the limit of ${MAX_BLOCK_BYTES / 2 ** 20} MB; save it with small tiles`);
  }
  const { offsets, lengths } = await blockPlaces(image);
  const blocks = Math.ceil(width / blockWidth) * Math.ceil(height / blockHeight);
  if (Math.min(offsets.length, lengths.length) < blocks) throw new Error('the TIFF lists too few strips or tiles');
  // The last strip may be lower than the others.
  const needed = (i: number) => Math.min(blockHeight, height - (i % blocks) * blockHeight) * width;
  for (let i = 0; i < offsets.length; i++) {
    const length = Number(lengths[i]);
    const lacksRows = length && hasPlainRows(image) && length < needed(i);
    if (lacksRows || Number(offsets[i]) + length > fileSize) throw new Error(CUT_SHORT);
  }
}

async function readDirectories(source: ByteSource): Promise<GeoTIFFImage[]> {
  const fetchSlice = async ({ offset, length }: { offset: number; length: number }) => {
    const bytes = await source.read(offset, length);
    return { offset, length, data: bytes.length === bytes.buffer.byteLength ? bytes.buffer : bytes.slice().buffer };
  };
  const tiff = await GeoTIFF.fromSource({
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    fileSize: source.size,
    close: () => Promise.resolve(),
  });
  // Left to itself, geotiff.js reads the offsets one at a time, and as little-endian whatever the file is.
  tiff.parser.eager = true;
  const images = [await tiff.getImage(0)];
  while (images[images.length - 1].fileDirectory.nextIFDByteOffset && images.length < MAX_DIRECTORIES) {
    images.push(await tiff.getImage(images.length));
  }
  return images;
}

/** The full size first, then the overviews from large to small. Further pages are left out. */
export async function readResolutions(source: ByteSource): Promise<Resolution[]> {
  const [main, ...others] = await readDirectories(source);
  const roleOf = (image: GeoTIFFImage) => image.fileDirectory.getValue('NewSubfileType') ?? 0;
  const nextPage = others.findIndex((image) => !(roleOf(image) & (REDUCED | MASK)));
  const companions = nextPage < 0 ? others : others.slice(0, nextPage);
  for (const image of [main, ...companions]) await check(image, source.size);

  const masks = companions.filter((image) => roleOf(image) & MASK);
  const overviews = companions
    .filter((image) => roleOf(image) === REDUCED && image.getBytesPerPixel() === main.getBytesPerPixel())
    .sort((a, b) => b.getWidth() - a.getWidth());
  return [main, ...overviews].map((image) => ({
    image,
    mask: masks.find((mask) => mask.getWidth() === image.getWidth() && mask.getHeight() === image.getHeight()),
  }));
}
