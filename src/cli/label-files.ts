/** Finds the label files behind a path on the command line. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { type LabelFile, mayHoldLabels } from '../formats/import/files';
import { SIDECAR_NAME } from '../formats/sidecar';
import { InputError } from '../host/input-error';

const lendsToLabels = (name: string) => name === SIDECAR_NAME || /\.ya?ml$|^classes\.txt$/i.test(name);

async function fileAt(path: string, role: LabelFile['role']): Promise<LabelFile[]> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) return [];
  return [
    { name: path.replaceAll(sep, '/'), size: stats.size, role, blob: async () => new Blob([await readFile(path)]) },
  ];
}

async function filesIn(folder: string, recursive: boolean, wanted: (name: string) => boolean, role: LabelFile['role']) {
  const names = (await readdir(folder, { recursive })).filter((name) => wanted(name.replaceAll(sep, '/'))).sort();
  return (await Promise.all(names.map((name) => fileAt(join(folder, name), role)))).flat();
}

/** From the folder itself, and from the root of a YOLO data set if it is `labels`, `labels/train` or `train/labels`. */
async function filesBeside(folder: string): Promise<LabelFile[]> {
  const above = resolve(folder).split(sep).slice(-2).includes('labels') ? ['..', '../..'] : [];
  for (const step of ['.', ...above]) {
    const files = await filesIn(join(folder, step), false, lendsToLabels, 'beside').catch(() => []);
    if (files.length) return files;
  }
  return [];
}

async function filesAt(path: string): Promise<LabelFile[]> {
  const stats = await stat(path).catch(() => {
    throw new InputError('no such file or folder.', { file: path });
  });
  // A data.yaml stands for the data set in its folder.
  const folder = stats.isDirectory() ? path : /\.ya?ml$/i.test(path) ? dirname(path) : undefined;
  if (!folder) return [...(await fileAt(path, 'picked')), ...(await filesBeside(dirname(path)))];
  return [...(await filesIn(folder, true, mayHoldLabels, 'found')), ...(await filesBeside(folder))];
}

/** In the order of the paths, and each file once. */
export async function labelFilesAt(paths: readonly string[]): Promise<LabelFile[]> {
  const files = (await Promise.all(paths.map(filesAt))).flat();
  const lentLast = files.toSorted((a, b) => Number(a.role === 'beside') - Number(b.role === 'beside'));
  const seen = new Set<string>();
  return lentLast.filter(({ name }) => !seen.has(resolve(name)) && seen.add(resolve(name)));
}
