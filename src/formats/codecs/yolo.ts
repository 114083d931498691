/** Ultralytics' YOLO-OBB: a file per image, with lines `classIndex x1 y1 … x4 y4` in fractions of the image. */
import { stringify } from 'yaml';
import { cornersOf } from '../../geometry/box';
import { InputError } from '../../host/input-error';
import { boxedItems, type Page } from '../export/page';
import type { Reader, Writer } from '../format';
import type { Mark, Shape } from '../labels';
import { checkLimit } from '../limits';
import { splitOfPath, withoutExtension } from '../paths';
import { isPlainText } from '../syntax/document';
import {
  coordinatesOf,
  firstLines,
  isNumber,
  joinLines,
  numberFrom,
  pointsFromFields,
  quoted,
  readLines,
} from '../syntax/text';
import { fitForTrainer } from './yolo-fit';
import { indexNames, listsNames, namesFor, namesIn } from './yolo-names';

/** Keeps 0.01 px on an image 100,000 px wide. */
const DECIMALS = 7;

/** A corner may overhang the image, but a value beyond this is not a fraction of it. */
const LARGEST_FRACTION = 3;

/** Old documentation shows commas. */
const fieldsOf = (line: string) => line.split(/[\s,]+/);

function isYoloLine(line: string): boolean {
  const [index, ...values] = fieldsOf(line);
  return (
    /^\d+(\.0*)?$/.test(index) &&
    values.length > 3 &&
    values.every((value) => !isNumber(value) || Math.abs(Number(value)) <= LARGEST_FRACTION)
  );
}

function shapeOf(fields: string[]): Shape {
  if (fields.length < 4 || fields.length % 2) {
    throw new InputError(
      `expected a class and then 8 coordinates, or 4 for an upright box, but found ${fields.length}.`,
    );
  }
  const points = pointsFromFields(fields);
  if (points.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > LARGEST_FRACTION)) {
    throw new InputError('coordinates must be fractions of the image, from 0 to 1.');
  }
  if (points.length > 2) return { kind: 'polygon', points };
  const [centre, { x: width, y: height }] = points;
  return { kind: 'upright', rect: { x: centre.x - width / 2, y: centre.y - height / 2, width, height } };
}

function readLine(text: string, line: number, names: string[] | undefined): Mark {
  const [first, ...fields] = fieldsOf(text);
  const index = numberFrom(first, 'the class');
  if (!Number.isInteger(index) || index < 0)
    throw new InputError(`the class is ${quoted(first)}, but must be a whole number from 0.`);
  if (names && index >= names.length)
    throw new InputError(`there is no class ${index}: the ${names.length} names are numbered from 0.`);
  checkLimit('classes', index + 1);
  // A prediction saved with its confidence has one value more.
  const origin =
    fields.length === 9 ? ({ status: 'suggested', score: numberFrom(fields.pop(), 'the score') } as const) : undefined;
  return { className: names?.[index] ?? String(index), shape: shapeOf(fields), origin, line };
}

const splitOf = (page: Page) => page.split ?? 'train';

function dataYaml(classNames: string[], pages: Page[]): string {
  const splits = new Set(pages.map(splitOf));
  const [any] = splits;
  const folder = (split: 'train' | 'val' | 'test') =>
    `images/${splits.has(split) ? split : splits.has('train') ? 'train' : any}`;
  // With no `path`, the root is this file's folder.
  const data = {
    train: folder('train'),
    val: folder('val'),
    ...(splits.has('test') && { test: folder('test') }),
    names: new Map(classNames.entries()),
  };
  return stringify(data, {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  });
}

export const yolo: Reader & Writer = {
  title: 'YOLO-OBB',
  about: 'A training set with its images, for Ultralytics',
  pictureFolder: (page) => `images/${splitOf(page)}`,
  fit: fitForTrainer,

  recognises: (document) =>
    listsNames(document) || (isPlainText(document) && firstLines(document.text).some(isYoloLine)),

  read(document, surroundings) {
    if (listsNames(document)) return { classNames: namesIn(document), sheets: [] };
    const names = namesFor(document.name, surroundings);
    const marks = readLines(document, (text, line) => readLine(text, line, names));
    const highest = () => marks.reduce((most, { className }) => Math.max(most, Number(className)), 0);
    return {
      classNames: names ?? indexNames(highest() + 1),
      sheets: [
        {
          imageNames: [withoutExtension(document.name)],
          frames: ['fractions'],
          ownFile: true,
          split: splitOfPath(document.name),
          marks,
        },
      ],
      assumed: names ? undefined : 'Named classes by their numbers, since there is no data.yaml',
    };
  },

  write: ({ pages, classNames }) => [
    ...pages.map((page) => {
      const { width, height } = page.window;
      const lines = boxedItems(page).map(({ box, classIndex }) => {
        const fractions = coordinatesOf(
          cornersOf(box).map(({ x, y }) => ({ x: x / width, y: y / height })),
          DECIMALS,
        );
        return [classIndex, ...fractions.map((value) => value.toFixed(DECIMALS))].join(' ');
      });
      return { name: `labels/${splitOf(page)}/${page.stem}.txt`, text: joinLines(lines) };
    }),
    { name: 'data.yaml', text: dataYaml(classNames, pages) },
  ],
};
