import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../host/input-error';

/** A class or file name must not steer the terminal. */
export const tell = (line: string): void => console.error(line.replace(/\p{Cc}/gu, '\ufffd'));

/** The same for every name of one file: through links, and in either case where the disk ignores case. */
async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found && `${found.dev}:${found.ino}`;
}

/** A run writes thousands of files against one list of thousands of inputs, so each list is looked up once. */
const identities = new WeakMap<readonly string[], Promise<Set<string | undefined>>>();

export const unwritable = (file: string, error: unknown): InputError =>
  new InputError(`cannot be written (${messageOf(error)}).`, { file });

/** Throws unless files can be made in the folder or, where it is yet to be made, in the nearest one above it. */
async function checkFolder(folder: string): Promise<void> {
  const found = await stat(folder).catch(() => undefined);
  if (!found && dirname(folder) !== folder) return checkFolder(dirname(folder));
  if (!found?.isDirectory()) throw new Error(`${folder} is not a folder`);
  await access(folder, constants.W_OK);
}

/**
 * Refuses an output that cannot be written, is a folder, or is one of the files that were read.
 * Call it before long work and before writing the first of several files, so that a refusal costs nothing.
 */
export async function checkOutput(path: string, inputs: readonly string[]): Promise<void> {
  await checkFolder(dirname(path)).catch((error: unknown) => {
    throw unwritable(path, error);
  });
  const identity = await identityOf(path);
  if (!identity) return;
  if ((await stat(path)).isDirectory())
    throw new InputError('is a folder, but a file is to be written.', { file: path });
  if (!identities.has(inputs))
    identities.set(
      inputs,
      Promise.all(inputs.map(identityOf)).then((all) => new Set(all)),
    );
  if ((await identities.get(inputs))?.has(identity)) {
    throw new InputError('is an input, and is never overwritten. Choose another --out.', { file: path });
  }
}

const DRAFT_NAME = /^\.[\da-f-]{36}\.part$/;

/** Removes the drafts that killed runs left beside these files. One newer than this process may be a live run's. */
export async function removeDraftsBeside(paths: readonly string[]): Promise<void> {
  for (const folder of new Set(paths.map(dirname))) {
    const names = await readdir(folder).catch(() => []);
    for (const draft of names.filter((name) => DRAFT_NAME.test(name)).map((name) => join(folder, name))) {
      const found = await stat(draft).catch(() => undefined);
      if (found && found.mtimeMs < performance.timeOrigin) await rm(draft, { force: true });
    }
  }
}

/** Writes a file whole or not at all, with any folders that it needs. `inputs` are the files that were read. */
export async function writeOutput(
  path: string,
  content: Uint8Array | string,
  inputs: readonly string[],
): Promise<void> {
  await checkOutput(path, inputs);
  const target = await realpath(path).catch(() => path);
  const draft = join(dirname(target), `.${randomUUID()}.part`);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, content, { flush: true });
    await rename(draft, target);
  } catch (error) {
    await rm(draft).catch(() => undefined);
    throw unwritable(path, error);
  }
}
