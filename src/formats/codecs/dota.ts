/** DOTA text: a file per image, with lines `x1 y1 … x4 y4 class difficult` in pixels. */
import { cornersOf } from '../../geometry/box';
import { InputError } from '../../host/input-error';
import { boxedItems } from '../export/page';
import type { Reader, Writer } from '../format';
import type { Mark } from '../labels';
import { extensionOf, splitOfPath, withoutExtension } from '../paths';
import { isPlainText } from '../syntax/document';
import { coordinatesOf, firstLines, isNumber, joinLines, pointsFromFields, quoted, readLines } from '../syntax/text';

const HEADER = /^(imagesource|gsd|acquisition dates?)\s*:/i;

/** MMRotate's tiler gives this `difficult` to an object that a tile's edge cuts. */
const CUT = 2;

function readLine(text: string, line: number): Mark | undefined {
  if (HEADER.test(text)) return undefined;
  const fields = text.split(/\s+/);
  if (fields.length < 9)
    throw new InputError(`expected 8 coordinates and a class, but found ${fields.length} fields in ${quoted(text)}.`);
  const points = pointsFromFields(fields.slice(0, 8));
  const words = fields.slice(8);
  if (words.length === 1 && isNumber(words[0])) {
    throw new InputError(
      'nine numbers may be DOTA or YOLO. YOLO needs fractions from 0 to 1; DOTA needs a "difficult" after a numbered class.',
    );
  }
  const flag = words.length > 1 && /^[012]$/.test(words[words.length - 1]) ? words.pop() : '0';
  if (words.length > 1 && words.some(isNumber)) {
    throw new InputError(
      `expected a class and a "difficult" of 0, 1 or 2, but found ${quoted(fields.slice(8).join(' '))}.`,
    );
  }
  return { className: words.join(' '), shape: { kind: 'polygon', points }, difficult: flag !== '0', line };
}

export const dota: Reader & Writer = {
  title: 'DOTA',
  about: 'A text file per image, for MMRotate',
  splitsOnSpaces: true,

  recognises(document) {
    if (!isPlainText(document)) return false;
    if (!document.text.trim()) return extensionOf(document.name) === 'txt';
    return firstLines(document.text).some((line) => HEADER.test(line) || /^([-+.,\de]+\s+){7}\S/i.test(line));
  },

  read: (document) => ({
    sheets: [
      {
        imageNames: [withoutExtension(document.name)],
        ownFile: true,
        split: splitOfPath(document.name),
        marks: readLines(document, readLine),
      },
    ],
  }),

  write: ({ pages, classNames }) =>
    pages.map((page) => ({
      name: `${page.stem}.txt`,
      text: joinLines(
        boxedItems(page).map(({ box, classIndex, cut, difficult }) =>
          [...coordinatesOf(cornersOf(box)), classNames[classIndex], cut ? CUT : Number(!!difficult)].join(' '),
        ),
      ),
    })),
};
