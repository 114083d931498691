/** Damages valid label files at random. The quick tests try a few hundred, and bench/formats many more. */
import { randomInt, randomLcg } from 'd3-random';
import { InputError } from '../../host/input-error';
import { recordSchema } from '../../project/records';
import { FORMAT_IDS } from '../table';
import { exported, type Files, image, imported, UTM } from './files';
import { CORNERS, SAMPLES } from './samples';

const TOKENS = [
  '',
  'NaN',
  'Infinity',
  '1e999',
  '1e300',
  '-1',
  '0',
  '0.5',
  '1e-320',
  'null',
  'true',
  '[]',
  '{}',
  '""',
  '"',
  '<',
  '&',
  ',',
  ';',
  '\n',
  '\0',
  '__proto__',
  '"__proto__"',
  '*a',
  '船',
];

const placed = () => [image('a.jpg', { georeference: UTM })];

async function validFiles(): Promise<Files[]> {
  const { project } = await imported(
    { 'a.txt': `${CORNERS} ship 0\n${CORNERS} small car 1\n`, 'x.csv': 'image,x,y,class\na.jpg,400,200,ship\n' },
    placed(),
  );
  return [
    ...Object.values(SAMPLES),
    { 'x.csv': 'ship;1,5;2,5;a.jpg;1000;500\n' },
    ...FORMAT_IDS.map((format) => exported(project, format).files),
  ];
}

function mutated(text: string, below: (count: number) => number): string {
  const words = text.split(/("[^"]*"|[\w.-]+)/);
  const [at, word] = [below(text.length), 2 * below(words.length >> 1) + 1];
  const token = TOKENS[below(TOKENS.length)];
  const ways = [
    () => text.slice(0, at),
    () => text.slice(0, at) + token + text.slice(at + below(3)),
    () => text.slice(0, at) + text.slice(below(text.length)),
    () => words.toSpliced(word, 1, token).join(''),
    () => words.toSpliced(word, 1, token).join(''),
    () => words.toSpliced(word, 1, words[2 * below(words.length >> 1) + 1]).join(''),
  ];
  return ways[below(ways.length)]();
}

/** Throws unless each case gives a valid project that can be exported, or a fault that names a file. */
export async function tryMutations(cases: number, seed: number): Promise<{ read: number; refused: number }> {
  const source = randomInt.source(randomLcg(seed));
  const below = (count: number) => source(count)();
  const valid = await validFiles();
  const tally = { read: 0, refused: 0 };
  for (let i = 0; i < cases; i++) {
    const files = { ...valid[i % valid.length] };
    const names = Object.keys(files);
    const name = names[below(names.length)];
    for (let rounds = 1 + below(2); rounds--;) files[name] = mutated(String(files[name]), below);
    try {
      const { project, faults } = await imported(files, placed());
      if (!faults.every((fault) => names.some((file) => fault.startsWith(file))))
        throw new Error(`no file is named in ${faults.join()}`);
      for (const record of project.records()) recordSchema.parse(record);
      tally[faults.length ? 'refused' : 'read']++;
      try {
        exported(project, FORMAT_IDS[below(FORMAT_IDS.length)]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    } catch (cause) {
      throw new Error(`case ${i}, ${name}: ${JSON.stringify(files[name])}`, { cause });
    }
  }
  return tally;
}
