/** The one zip reader and writer: for images, labels, exports and project archives. */
import {
  BlobReader,
  BlobWriter,
  type FileEntry,
  Reader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import type { ByteSource } from '../../host/host';
import { InputError, messageOf } from '../../host/input-error';
import { readingAhead } from '../../host/read-ahead';

const MAX_ZIP_ENTRIES = 250_000;
/** A zip may unpack to this many times its size, or to `ALWAYS_UNPACKED_BYTES`. Labels shrink about tenfold. */
const MAX_EXPANSION = 100;
const ALWAYS_UNPACKED_BYTES = 256 * 2 ** 20;

/** What an operating system adds when it zips a folder. */
const CLUTTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;
const ALREADY_COMPRESSED = /\.(jpe?g|png|webp|tiff?)$/i;

/** zip.js starts its workers from blob: addresses, which the content security policy forbids. */
const IN_THIS_THREAD = { useWebWorkers: false };

/** A smaller file goes through memory. A stream to or from a Blob costs a browser milliseconds, whatever its size. */
const STREAMED_BYTES = 16 * 2 ** 20;

/** An entry takes three reads, and entries are mostly read in order. */
const READ_AHEAD_BYTES = 2 ** 19;

export interface ZipEntry {
  /** The path inside the zip, with forward slashes. It is the sender's text: never use it as a path on disk. */
  name: string;
  /** Unpacked. An entry that turns out larger is refused as it is read. */
  size: number;
  blob(): Promise<Blob>;
  /** For an entry that is too large to hold. */
  unpackTo(sink: WritableStream<Uint8Array>): Promise<unknown>;
}

class SourceReader extends Reader<ByteSource> {
  constructor(private readonly source: ByteSource) {
    super(source);
    this.size = source.size;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    // A damaged directory can point anywhere.
    if (!(offset >= 0 && offset <= this.size)) throw new Error('an entry lies outside the file');
    return this.source.read(offset, Math.min(length, this.size - offset));
  }
}

async function filesIn(source: ByteSource): Promise<FileEntry[]> {
  const options = { ...IN_THIS_THREAD, checkCrc32: true, filenameValidation: 'tolerant' as const };
  const files: FileEntry[] = [];
  // The count comes with the first entry, so a crowded zip is refused before it is listed.
  let count = 0;
  const onprogress = (_: number, total: number) => void (count = total);
  try {
    for await (const entry of new ZipReader(new SourceReader(source), options).getEntriesGenerator({ onprogress })) {
      if (count > MAX_ZIP_ENTRIES) break;
      if (!entry.directory) files.push(entry);
    }
  } catch (error) {
    throw new InputError(`is not a zip, or is cut short (${messageOf(error)}).`, { file: source.name });
  }
  if (count <= MAX_ZIP_ENTRIES) return files;
  throw new InputError(`holds ${count} files, and the limit is ${MAX_ZIP_ENTRIES}.`, { file: source.name });
}

/** Lists the files in a zip. Each is unpacked, and checked against its CRC, only when asked for. */
export async function readZip(source: ByteSource): Promise<ZipEntry[]> {
  const refusal = (reason: string) => new InputError(reason, { file: source.name });
  const files = await filesIn(readingAhead(source, READ_AHEAD_BYTES));
  const unpacked = files.reduce((sum, file) => sum + file.uncompressedSize, 0);
  if (unpacked > Math.max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * source.size)) {
    throw refusal(
      `would unpack to over ${MAX_EXPANSION} times its size. If you trust it, unpack it and open the folder.`,
    );
  }
  if (files.some((file) => file.encrypted)) throw refusal('has a password. Unpack it and open the folder.');
  return files.map((file) => entryOf(file, source.name)).filter(({ name }) => !CLUTTER.test(name));
}

async function unpack(file: FileEntry): Promise<Blob> {
  if (file.uncompressedSize > STREAMED_BYTES) return file.getData<Blob>(new BlobWriter());
  return new Blob([await file.getData<Uint8Array<ArrayBuffer>>(new Uint8ArrayWriter())]);
}

function entryOf(file: FileEntry, zipName: string): ZipEntry {
  const name = file.filename.replaceAll('\\', '/');
  const refuse = (error: unknown) => {
    throw new InputError(`cannot be unpacked (${messageOf(error)}).`, { file: `${zipName}/${name}` });
  };
  return {
    name,
    size: file.uncompressedSize,
    blob: () => unpack(file).catch(refuse),
    unpackTo: (sink) => file.getData(sink).catch(refuse),
  };
}

export interface FileToZip {
  /** A relative path with forward slashes, which the caller has made safe and unique. */
  name: string;
  content: Blob | Uint8Array<ArrayBuffer> | string;
}

async function readerOf(content: FileToZip['content']): Promise<BlobReader | Uint8ArrayReader> {
  if (typeof content === 'string') return new Uint8ArrayReader(new TextEncoder().encode(content));
  if (!(content instanceof Blob)) return new Uint8ArrayReader(content);
  return content.size > STREAMED_BYTES
    ? new BlobReader(content)
    : new Uint8ArrayReader(new Uint8Array(await content.arrayBuffer()));
}

/** Takes one file at a time, so a generator need never hold them all. */
export async function writeZip(files: Iterable<FileToZip> | AsyncIterable<FileToZip>): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter('application/zip'), IN_THIS_THREAD);
  for await (const { name, content } of files) {
    await writer.add(name, await readerOf(content), ALREADY_COMPRESSED.test(name) ? { level: 0 } : {});
  }
  return writer.close();
}
