import { chain, translation } from '../geometry/affine';
import type { Georeference } from '../geometry/georeference';
import type { ByteSource } from '../host/host';
import { InputError } from '../host/input-error';

/** Far more than any world file or CRS definition holds. */
const MAX_BYTES = 2 ** 16;

const textOf = async (source: ByteSource) => new TextDecoder().decode(await source.read(0, MAX_BYTES)).trim();

/** The placement given by a world file and a `.prj` beside an image. `files` is keyed by name in lower case. */
export async function sidecarGeoreference(
  imageName: string,
  files: ReadonlyMap<string, ByteSource>,
): Promise<Georeference | undefined> {
  const [, stem, extension] = /^(.*)\.(.*)$/s.exec(imageName.toLowerCase()) ?? [];
  const world = [`${extension[0]}${extension.at(-1)}w`, `${extension}w`, 'wld']
    .map((ending) => files.get(`${stem}.${ending}`))
    .find(Boolean);
  if (!world) return undefined;
  const numbers = (await textOf(world)).split(/\s+/).map((word) => Number(word.replace(',', '.')));
  const [a, b, c, d, e, f] = numbers;
  if (numbers.length !== 6 || !numbers.every(Number.isFinite) || a * d === b * c) {
    throw new InputError('a world file must hold six numbers that give pixels a size', { file: world.name });
  }
  // A world file places the centre of the first pixel, not its corner.
  const toMap = chain(translation(-0.5, -0.5), [a, b, c, d, e, f]);
  const prj = files.get(`${stem}.prj`);
  return prj ? { toMap, crs: { definition: await textOf(prj) } } : { toMap };
}
