import { randomInt, randomLcg } from 'd3-random';
import { InputError } from '../../../host/input-error';
import { Project } from '../../../project/project';
import { mergeEdit, planMerge } from '../merge';
import { readZip, writeZip } from '../zip';
import { bytesOf, open, sourceOf, VERSION_1 } from './archives';

export const ODD_VALUES = [
  'null',
  '-1',
  '0',
  '1e999',
  '1e15',
  '""',
  '"__proto__"',
  '[]',
  '{}',
  'true',
  '"c1"',
  '"i1"',
  '"o1"',
];

export function mutatedBytes(bytes, below) {
  const at = below(bytes.length);
  const copy = Buffer.from(bytes);
  switch (below(4)) {
    case 0:
      return copy.subarray(0, at);
    case 1:
      return Buffer.concat([copy.subarray(0, at), copy.subarray(at + 1 + below(30))]);
    case 2:
      return copy.fill(below(2) * 255, at, Math.min(copy.length, at + 4));
    default:
      return copy.fill(below(256), at, at + 1);
  }
}

function mutatedValue(text, below) {
  const values = [...text.matchAll(/(?<=: )("[^"]*"|[-\d.]+|true|false)/g)];
  const { 0: value, index } = values[below(values.length)];
  return text.slice(0, index) + ODD_VALUES[below(ODD_VALUES.length)] + text.slice(index + value.length);
}

/**
 * Damages the fixture `count` times, then opens, unpacks and merges each result. Two cases in three are zipped again
 * after the damage, since checksums would otherwise stop nearly all. Throws on anything but an `InputError`.
 */
export async function tryMutatedArchives(count) {
  const source = randomInt.source(randomLcg(1));
  const below = (limit) => source(limit)();
  const entries = await readZip(sourceOf(VERSION_1));
  const files = await Promise.all(
    entries.map(async ({ name, blob }) => ({ name, content: await bytesOf(await blob()) })),
  );
  const { records } = await open(VERSION_1);

  async function mutant(kind) {
    if (kind === 0) return mutatedBytes(VERSION_1, below);
    const target = below(2);
    const { name, content } = files[target];
    const damaged = kind === 1 ? mutatedBytes(content, below) : mutatedValue(content.toString(), below);
    return bytesOf(await writeZip(files.with(target, { name, content: damaged })));
  }

  const outcomes = { opened: 0, refused: 0 };
  for (let i = 0; i < count; i++) {
    const bytes = await mutant(i % 3);
    try {
      const archive = await open(bytes);
      for (const image of archive.images.values()) await image.blob();
      const project = new Project(records);
      const plan = planMerge(project, [], archive);
      project.apply(mergeEdit(project, plan, plan.conflicts));
      outcomes.opened++;
    } catch (error) {
      if (!(error instanceof InputError && error.message.startsWith('a.zip')))
        throw new Error(`case ${i}`, { cause: error });
      outcomes.refused++;
    }
  }
  return outcomes;
}
