/** Finds the images among the files of a folder or a zip. */
import type { Georeference } from '../geometry/georeference';
import type { Size } from '../geometry/rect';
import type { ByteSource } from '../host/host';
import { InputError } from '../host/input-error';
import { probeImage } from './probe';
import { withSidecars } from './world-file';

export interface FoundImage extends Size {
  name: string;
  /** The file's size. */
  bytes: number;
  georeference?: Georeference;
}

interface Found {
  image: FoundImage;
  source: ByteSource;
}

export const isImageName = (name: string): boolean => /\.(jpe?g|jfif|png|webp|bmp|tiff?)$/i.test(name);

/** Files that describe the image beside them. */
export const isSidecarName = (name: string): boolean =>
  /\.((tf|jg|pg|bp|wp|tiff?|jpe?g|png|bmp|webp)w|wld|prj|ovr|aux\.xml)$/i.test(name);

/** What systems leave in folders, such as the `._name.jpg` that macOS puts in a zip for every picture. */
export const isHiddenName = (name: string): boolean =>
  /(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(name);

/** Enough reads in flight to hide the wait for each. */
const PROBES_AT_ONCE = 16;

/** Probes each file that has an image's extension, in order of name. One bad file does not stop the others. */
export async function findImages(
  files: readonly ByteSource[],
  onProgress?: (share: number) => void,
): Promise<{ found: Found[]; failures: InputError[] }> {
  const byName = new Map(files.map((file) => [file.name.toLowerCase(), file]));
  const candidates = files.filter(({ name }) => isImageName(name)).sort((a, b) => (a.name < b.name ? -1 : 1));

  async function describe(source: ByteSource): Promise<Found> {
    const { width, height, georeference: own } = await probeImage(source);
    const georeference = await withSidecars(own, source.name, byName);
    const image = { name: source.name, bytes: source.size, width, height, ...(georeference && { georeference }) };
    return { image, source };
  }

  const found: Found[] = [];
  const failures: InputError[] = [];
  for (let done = 0; done < candidates.length; done += PROBES_AT_ONCE) {
    onProgress?.(done / candidates.length);
    for (const result of await Promise.allSettled(candidates.slice(done, done + PROBES_AT_ONCE).map(describe))) {
      if (result.status === 'fulfilled') found.push(result.value);
      else if (result.reason instanceof InputError) failures.push(result.reason);
      else throw result.reason;
    }
  }
  return { found, failures };
}
