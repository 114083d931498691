import { type Affine, chain, translation } from '../geometry/affine';
import type { Georeference } from '../geometry/georeference';
import type { ByteSource } from '../host/host';
import { InputError } from '../host/input-error';
import { blaming } from './probe';

/** Far more than any world file or CRS definition holds. */
const MAX_BYTES = 2 ** 16;

const textOf = (source: ByteSource) =>
  blaming(source.name, async () => new TextDecoder().decode(await source.read(0, MAX_BYTES)).trim());

async function readWorldFile(source: ByteSource): Promise<Affine> {
  const numbers = (await textOf(source)).split(/\s+/).map((word) => Number(word.replace(',', '.')));
  const [a, b, c, d, e, f] = numbers;
  if (numbers.length !== 6 || !numbers.every(Number.isFinite) || a * d === b * c) {
    throw new InputError('a world file must hold six numbers that give pixels a size', { file: source.name });
  }
  // A world file places the centre of the first pixel, not its corner.
  return chain(translation(-0.5, -0.5), [a, b, c, d, e, f]);
}

/**
 * An image's own georeference, with what it lacks taken from a world file and a `.prj` beside it.
 * `files` is keyed by name in lower case.
 */
export async function withSidecars(
  own: Georeference | undefined,
  imageName: string,
  files: ReadonlyMap<string, ByteSource>,
): Promise<Georeference | undefined> {
  const [, stem, extension] = /^(.*)\.(.*)$/s.exec(imageName.toLowerCase()) ?? [];
  const beside = (...endings: string[]) => endings.map((ending) => files.get(`${stem}.${ending}`)).find(Boolean);
  const [world, prj] = [beside(`${extension[0]}${extension.at(-1)}w`, `${extension}w`, 'wld'), beside('prj')];
  const toMap = own?.toMap ?? (world && (await readWorldFile(world)));
  if (!toMap) return undefined;
  const crs = own?.crs ?? (prj && { definition: await textOf(prj) });
  return crs ? { toMap, crs } : { toMap };
}
