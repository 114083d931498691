/** A small BigTIFF writer, for the layouts and tags that sharp cannot write. */

/** By tag number. Text is written as ASCII, `doubles` as DOUBLE, and other numbers as LONG8. */
export type Tags = Record<number, string | number[] | { doubles: number[] }>;

export interface Directory {
  tags: Tags;
  /** Tiles if the tags give a tile width, else strips. An empty one is sparse. */
  blocks: Uint8Array[];
}

export const TAG = {
  subfileType: 254,
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  samples: 277,
  rowsPerStrip: 278,
  planar: 284,
  predictor: 317,
  colourMap: 320,
  tileWidth: 322,
  tileHeight: 323,
  extraSamples: 338,
  format: 339,
  pixelScale: 33550,
  tiePoint: 33922,
  transformation: 34264,
  geoKeys: 34735,
  gdalMetadata: 42112,
  nodata: 42113,
};

function encode(value: Tags[number], little: boolean): { type: number; count: number; bytes: Uint8Array } {
  if (typeof value === 'string') return { type: 2, count: value.length + 1, bytes: Buffer.from(`${value}\0`) };
  const numbers = Array.isArray(value) ? value : value.doubles;
  const view = new DataView(new ArrayBuffer(8 * numbers.length));
  numbers.forEach((number, i) =>
    Array.isArray(value) ? view.setBigUint64(8 * i, BigInt(number), little) : view.setFloat64(8 * i, number, little),
  );
  return { type: Array.isArray(value) ? 16 : 12, count: numbers.length, bytes: new Uint8Array(view.buffer) };
}

/** The file in pieces. Blocks are not copied, so a huge file can be made of a few that repeat. */
export function tiffParts(directories: Directory[], little = true): Uint8Array[] {
  const parts: Uint8Array[] = [];
  let size = 0;
  const append = (bytes: Uint8Array) => {
    parts.push(bytes);
    size += bytes.length;
    return size - bytes.length;
  };
  let previous = new DataView(new ArrayBuffer(16));
  [little ? 0x4949 : 0x4d4d, 43, 8].forEach((word, i) => previous.setUint16(2 * i, word, little));
  append(new Uint8Array(previous.buffer));

  for (const { tags, blocks } of directories) {
    const [offsets, lengths] = TAG.tileWidth in tags ? [324, 325] : [273, 279];
    const all: Tags = { ...tags, [offsets]: blocks.map(append), [lengths]: blocks.map(({ length }) => length) };
    const entries = Object.entries(all);
    const view = new DataView(new ArrayBuffer(16 + 20 * entries.length));
    view.setBigUint64(0, BigInt(entries.length), little);
    entries.forEach(([tag, value], i) => {
      const { type, count, bytes } = encode(value, little);
      view.setUint16(8 + 20 * i, Number(tag), little);
      view.setUint16(10 + 20 * i, type, little);
      view.setBigUint64(12 + 20 * i, BigInt(count), little);
      if (bytes.length <= 8) new Uint8Array(view.buffer).set(bytes, 20 + 20 * i);
      else view.setBigUint64(20 + 20 * i, BigInt(append(bytes)), little);
    });
    previous.setBigUint64(previous.byteLength - 8, BigInt(append(new Uint8Array(view.buffer))), little);
    previous = view;
  }
  return parts;
}

type Samples = Uint8Array | Uint16Array | Int16Array | Float32Array;

/** One uncompressed strip of interleaved samples. */
export function plainDirectory(width: number, height: number, samples: Samples, tags: Tags = {}): Directory {
  const bands = samples.length / (width * height);
  const format = samples instanceof Float32Array ? 3 : samples instanceof Int16Array ? 2 : 1;
  return {
    tags: {
      [TAG.width]: [width],
      [TAG.height]: [height],
      [TAG.samples]: [bands],
      [TAG.bits]: Array<number>(bands).fill(8 * samples.BYTES_PER_ELEMENT),
      [TAG.format]: Array<number>(bands).fill(format),
      [TAG.photometric]: [1],
      ...tags,
    },
    blocks: [new Uint8Array(samples.buffer)],
  };
}

export const plainTiff = (...directory: Parameters<typeof plainDirectory>): Buffer =>
  Buffer.concat(tiffParts([plainDirectory(...directory)]));

/** North up, with square pixels. `keys` are further geo keys, by number. */
export function placedAt(epsg: number, x: number, y: number, pixel: number, keys: Record<number, number> = {}): Tags {
  const all = Object.entries({ ...(epsg === 4326 ? { 1024: 2, 2048: epsg } : { 1024: 1, 3072: epsg }), ...keys });
  return {
    [TAG.pixelScale]: { doubles: [pixel, pixel, 0] },
    [TAG.tiePoint]: { doubles: [0, 0, 0, x, y, 0] },
    [TAG.geoKeys]: [1, 1, 0, all.length, ...all.flatMap(([key, value]) => [Number(key), 0, 1, value])],
  };
}
