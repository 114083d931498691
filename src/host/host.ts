/** What the studio and the command line each supply, so that everything between them runs in both. */

/** A file that is read in ranges, so that a huge one never has to fit in memory. */
export interface ByteSource {
  /** The path as the user knows it, with forward slashes. Errors quote it. */
  name: string;
  size: number;
  /** Changes whenever the file is written to, where the host can tell. */
  stamp?: string;
  /** Returns fewer than `length` bytes only at the end of the file. */
  read(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>>;
}

/** 8-bit RGBA, row by row, not premultiplied. Alpha 0 means that there is no data. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Bytes that outlast a run and can be made again when lost. */
export interface ByteStore {
  get(key: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  put(key: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

export interface Host {
  /** Decodes a JPEG, PNG or WebP file, turned upright by its EXIF orientation. */
  decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<Pixels>;
  encodeImage(pixels: Pixels, type: 'image/png' | 'image/jpeg'): Promise<Uint8Array<ArrayBuffer>>;
  cache: ByteStore;
}
