/** Finds the image that a label file means, when it may give another folder, extension or letter case. */
import type { ImageRecord } from '../../project/records';
import { decodedName, folded, segmentsOf, withoutExtension } from '../paths';

/** Folders that part images from their labels, and so say nothing of which image is meant. */
const KIND_FOLDER = /^(images?|imgs?|jpegimages|allimages|labels?|labeltxt|annotations?|annfiles)$/;

/** The ends of a path, longest first: train/a.jpg, then a.jpg. */
function endsOf(path: string): string[] {
  const parts = segmentsOf(folded(path))
    .filter((part, i, all) => i === all.length - 1 || !KIND_FOLDER.test(part))
    .slice(-16);
  return parts.map((_, i) => parts.slice(i).join('/'));
}

export interface Match {
  /** One image, or none, or several that fit equally well. */
  images: ImageRecord[];
  /** How many parts of the path agree. */
  depth: number;
  /** Both paths go on above that, through different folders. */
  diverges: boolean;
}

export class ImageFinder {
  private readonly byName = new Map<string, ImageRecord[]>();
  private readonly byEnd = new Map<string, ImageRecord[]>();
  private readonly byStem = new Map<string, ImageRecord[]>();

  constructor(images: readonly ImageRecord[]) {
    const index = (table: Map<string, ImageRecord[]>, key: string, image: ImageRecord) =>
      table.get(key)?.push(image) ?? table.set(key, [image]);
    for (const image of images) {
      index(this.byName, image.name, image);
      index(this.byName, withoutExtension(image.name), image);
      for (const end of endsOf(image.name)) {
        index(this.byEnd, end, image);
        index(this.byStem, withoutExtension(end), image);
      }
    }
  }

  /** The first of the names that fits one image alone decides. They may be percent-encoded. */
  find(names: readonly string[]): Match {
    const matches = [...new Set([...names, ...names.map(decodedName)])].map((name) => this.match(name));
    const fitting = matches.filter(({ images }) => images.length);
    return fitting.find(({ images }) => images.length === 1) ?? fitting[0] ?? matches[0];
  }

  private match(name: string): Match {
    const ends = endsOf(name);
    for (const [i, end] of ends.entries()) {
      const images = this.byEnd.get(end) ?? this.byStem.get(end) ?? this.byStem.get(withoutImageExtension(end));
      if (!images) continue;
      const depth = ends.length - i;
      const best = images.length > 1 ? (this.exactly(name) ?? images) : images;
      return { images: best, depth, diverges: i > 0 && endsOf(best[0].name).length > depth };
    }
    return { images: [], depth: 0, diverges: false };
  }

  /** Tells `a.jpg` from `A.jpg` and from `old/a.jpg`: the longest end of the name that is an image's whole name. */
  private exactly(name: string): ImageRecord[] | undefined {
    const parts = segmentsOf(name).slice(-16);
    return parts.map((_, i) => this.byName.get(parts.slice(i).join('/'))).find(Boolean);
  }
}

/** Labels made on a PNG still fit its JPEG copy. Any other dot belongs to the stem, as in `scene.1` and `scene.2`. */
const withoutImageExtension = (name: string) => name.replace(/\.(jpe?g|png|webp|bmp|tiff?)$/, '');
