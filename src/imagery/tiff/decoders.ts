/** Unpacks a tile or strip. geotiff.js does the work, except where the host has a faster decoder. */
import { getDecoder, type GeoTIFFImage } from 'geotiff';
import type { Host } from '../../host/host';

export const PHOTOMETRIC = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, mask: 4, yCbCr: 6 };
export const UNSIGNED = 1;

const COMPRESSION = {
  none: 1,
  lzw: 5,
  jpeg: 7,
  deflate: 8,
  packBits: 32773,
  zip: 32946,
  lerc: 34887,
  zstd: 50000,
  webp: 50001,
};
const FLOAT_PREDICTOR = 3;

export const photometricOf = ({ fileDirectory }: GeoTIFFImage): number =>
  fileDirectory.getValue('PhotometricInterpretation') ?? PHOTOMETRIC.blackIsZero;

const compressionOf = ({ fileDirectory }: GeoTIFFImage) => fileDirectory.getValue('Compression') ?? COMPRESSION.none;

/** Whether each block is a picture file, which the host decodes to RGBA. */
export const holdsPictures = (image: GeoTIFFImage): boolean =>
  compressionOf(image) === COMPRESSION.webp ||
  (compressionOf(image) === COMPRESSION.jpeg && photometricOf(image) === PHOTOMETRIC.yCbCr);

/** Throws, with the cause, for a TIFF whose pixels cannot be read. */
export function checkReadable(image: GeoTIFFImage): void {
  const refuse = (what: string) => new Error(`a TIFF with ${what} cannot be read`);
  const [compression, photometric] = [compressionOf(image), photometricOf(image)];
  const [format, bits] = [image.getSampleFormat(), image.getBitsPerSample()];
  if (!Object.values(COMPRESSION).includes(compression)) throw refuse(`compression ${compression}`);
  if (photometric > PHOTOMETRIC.palette && !holdsPictures(image)) throw refuse(`colour space ${photometric}`);
  if (compression === COMPRESSION.jpeg && bits !== 8) throw refuse(`JPEG of ${bits} bits`);
  const widths = { 1: [1, 2, 4, 8, 10, 11, 12, 14, 16, 32], 2: [8, 16, 32], 3: [32, 64] }[format];
  if (!widths) throw refuse('complex samples');
  if (!widths.includes(bits)) throw refuse(`${format === 3 ? 'floats' : 'integers'} of ${bits} bits`);
}

/** Turns big-endian samples round, in place. */
export function toNativeOrder(image: GeoTIFFImage, buffer: ArrayBufferLike): ArrayBufferLike {
  const size = image.getBitsPerSample() / 8;
  if (image.littleEndian || ![2, 4, 8].includes(size)) return buffer;
  const bytes = new Uint8Array(buffer);
  for (let at = 0; at < bytes.length; at += size) {
    for (let low = at, high = at + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
  return buffer;
}

export interface Decoder {
  decode(buffer: ArrayBufferLike): Promise<ArrayBufferLike>;
}

function pictureDecoder(host: Host, image: GeoTIFFImage): Decoder {
  // The tables that all JPEG blocks share are a JPEG file of their own: join the two, less its end and their start.
  const tables = Array.from((image.fileDirectory.getValue('JPEGTables') ?? []) as ArrayLike<number>).slice(0, -2);
  return {
    async decode(buffer) {
      const block = new Uint8Array(buffer, tables.length ? 2 : 0);
      const file = new Uint8Array(tables.length + block.length);
      file.set(tables);
      file.set(block, tables.length);
      return (await host.decodeImage(file)).data.slice().buffer;
    },
  };
}

export async function decoderFor(host: Host, image: GeoTIFFImage): Promise<Decoder> {
  if (holdsPictures(image)) return pictureDecoder(host, image);
  const { fileDirectory: tags, planarConfiguration } = image;
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration,
    bitsPerSample: tags.getValue('BitsPerSample') ?? 1,
    predictor: Number((await tags.loadValue('Predictor')) ?? 1),
    JPEGTables: tags.getValue('JPEGTables'),
    LercParameters: tags.getValue('LercParameters') as unknown,
  };
  const decoder = await getDecoder(compressionOf(image), parameters);
  // Bytes are turned before differences are added up. The predictor for floats puts them in order by itself.
  if (parameters.predictor !== FLOAT_PREDICTOR) {
    const unpack = decoder.decodeBlock.bind(decoder);
    decoder.decodeBlock = async (buffer) => toNativeOrder(image, await unpack(buffer));
  }
  return decoder;
}
