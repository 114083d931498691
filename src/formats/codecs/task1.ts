/** DOTA's Task 1 results: a file `Task1_<class>.txt` per class, with lines `image score x1 y1 … x4 y4` in pixels. */
import { group } from 'd3-array';
import { cornersOf } from '../../geometry/box';
import { InputError } from '../../host/input-error';
import { boxedItems, scoreOf } from '../export/page';
import type { Reader, Writer } from '../format';
import type { Mark } from '../labels';
import { baseNameOf, decodedName, encodedName } from '../paths';
import { coordinatesOf, joinLines, numberFrom, pointsFromFields, readLines, rounded } from '../syntax/text';

const classOfFile = (name: string) => /^Task1_(.+)\.txt$/i.exec(baseNameOf(name))?.[1];

const withoutSpaces = (stem: string) => stem.replace(/\s/g, encodeURIComponent);

export const task1: Reader & Writer = {
  title: 'DOTA Task 1',
  about: 'A text file of scored boxes per class, for DOTA’s evaluation',
  splitsOnSpaces: true,

  recognises: ({ name }) => classOfFile(name) !== undefined,

  read(document) {
    const className = decodedName(classOfFile(document.name) ?? '');
    const rows = readLines(document, (text, line) => {
      const [image, score, ...corners] = text.split(/\s+/);
      if (corners.length !== 8) throw new InputError('expected an image, a score and 8 coordinates.');
      const origin = { status: 'suggested', score: numberFrom(score, 'the score') } as const;
      const mark: Mark = { className, shape: { kind: 'polygon', points: pointsFromFields(corners) }, origin, line };
      return { image, mark };
    });
    const sheets = [...group(rows, ({ image }) => image)].map(([image, found]) => ({
      imageNames: [image],
      marks: found.map(({ mark }) => mark),
    }));
    return { classNames: [className], sheets };
  },

  write({ pages, classNames }) {
    const lines = classNames.map((): string[] => []);
    for (const page of pages) {
      for (const item of boxedItems(page)) {
        const fields = [withoutSpaces(page.stem), rounded(scoreOf(item), 6), ...coordinatesOf(cornersOf(item.box))];
        lines[item.classIndex].push(fields.join(' '));
      }
    }
    return classNames.map((name, i) => ({ name: `Task1_${encodedName(name)}.txt`, text: joinLines(lines[i]) }));
  },
};
