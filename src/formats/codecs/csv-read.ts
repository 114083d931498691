/** A table with a row per object: a click or a box, in pixels or on the map. */
import { group } from 'd3-array';
import { rectAround } from '../../geometry/rect';
import { InputError } from '../../host/input-error';
import type { Reader } from '../format';
import { type Frame, type Mark, outlineOf, type Shape, UNNAMED_CLASS, DEGREES } from '../labels';
import { extensionOf } from '../paths';
import { isPlainText } from '../syntax/document';
import { parseRows, type Row } from '../syntax/table';
import { firstLines, isNumber, numberFrom, pointsFrom, quoted, within } from '../syntax/text';
import { radiansFrom } from './angles';
import {
  type Column,
  type Columns,
  columnsFromHeader,
  columnsFromValues,
  columnsOf,
  type Layout,
  layoutOf,
} from './csv-columns';
import { originFromFields } from './measures';

/** How far down a header is looked for, below titles and remarks. */
const MOST_TITLE_ROWS = 30;

function shapeOf(layout: Layout, cell: (column: Column) => string): Shape {
  const isClick = layout === 'box' && !cell('w') && !cell('h');
  const numbers = columnsOf(isClick ? 'point' : layout).map((column) => numberFrom(cell(column), column));
  if (layout === 'box' && !isClick) {
    const [cx, cy, w, h, degrees] = numbers;
    return { kind: 'box', box: { cx, cy, w, h, angle: radiansFrom(degrees) } };
  }
  const points = pointsFrom(numbers);
  if (layout === 'corners') return { kind: 'polygon', points };
  return layout === 'upright' ? { kind: 'upright', rect: rectAround(points) } : { kind: 'point', point: points[0] };
}

function readRow({ cells, line }: Row, columns: Columns, layout: Layout): { image: string; mark: Mark } {
  const cell = (column: Column) => cells[columns[column] ?? -1] ?? '';
  const optional = (column: Column) => (isNumber(cell(column)) ? numberFrom(cell(column), column) : undefined);
  const shape = shapeOf(layout, cell);
  for (const column of ['image', 'class'] as const) {
    if (column in columns && !cell(column)) throw new InputError(`the ${column} is missing.`);
  }
  const origin = cell('status')
    ? originFromFields({
        status: cell('status'),
        source: cell('source'),
        doubt: optional('doubt'),
        score: optional('score'),
      })
    : undefined;
  const difficult = /^(1|2|true|yes)$/i.test(cell('difficult'));
  return { image: cell('image'), mark: { className: cell('class') || UNNAMED_CLASS, shape, difficult, origin, line } };
}

function framesOf(layout: Layout, marks: Mark[], hasHeader: boolean, namesImages: boolean): Frame[] {
  if (layout === 'degrees') return [DEGREES];
  if (layout === 'grid') return ['own map'];
  if (layout === 'box') return ['pixels'];
  const { x, y, width, height } = rectAround(marks.flatMap(({ shape }) => outlineOf(shape)));
  const reach = Math.max(-x, -y, x + width, y + height);
  if (reach <= 1) return ['own map', 'fractions'];
  // Nobody puts every click into one pixel. A GIS heads its columns X and Y whatever the system.
  const degrees =
    reach <= 180 && Math.max(width, height) < 1 && (width > 0 || !(namesImages || Number.isInteger(x * 100)));
  if (degrees && !hasHeader)
    throw new InputError(
      'these look like degrees, but which is the latitude? Add a first row such as "lat,lon,class".',
    );
  if (degrees) return [DEGREES, 'own map'];
  return layout === 'point' ? ['own map', DEGREES, 'pixels'] : ['pixels', 'own map'];
}

/** Whole numbers with thousands set apart, as in 980 and 1,440, would pass for decimal commas. */
function checkCommas(file: string, rows: Row[], columns: Columns, layout: Layout): void {
  if (layout === 'degrees') return;
  const textsOf = ({ cells }: Row) => columnsOf(layout).map((column) => cells[columns[column] ?? -1] ?? '');
  const isSmall = (text: string) => /^\d{1,3}$/.test(text);
  // Hardly any scene is 100,000 pixels wide, so 123,456 is a decimal.
  const isGrouped = (text: string) => /^[1-9]\d?,\d{3}$/.test(text);
  if (!rows.every((row) => textsOf(row).every((text) => isSmall(text) || isGrouped(text)))) return;
  const row = rows.find((row) => textsOf(row).some(isGrouped));
  const text = row && textsOf(row).find(isGrouped);
  if (!text) return;
  throw new InputError(
    `is ${quoted(text)} ${text.replace(',', '')} or ${text.replace(',', '.')}? Save the numbers with no thousands separator, or with decimal points.`,
    { file, line: row.line },
  );
}

/** Columns that would make a box, if it were known whether x and y are its centre or its corner. */
const SIZE_HEADING = /^(w|h|width|height|angle|rotation|theta)$/i;

/** Says nothing of columns that are headed by their own names. */
function describeColumns(columns: Columns, layout: Layout, header: Row | undefined): string | undefined {
  const guesses = (['image', 'class', ...columnsOf(layout)] as const).flatMap((column) => {
    const index = columns[column];
    if (index === undefined || header?.cells[index].toLowerCase().replace('box_', '') === column) return [];
    return `${header ? quoted(header.cells[index]) : `column ${index + 1}`} as ${column}`;
  });
  if (!('class' in columns)) guesses.push(`every class as "${UNNAMED_CLASS}"`);
  const sizes = layout === 'point' ? header?.cells.filter((cell) => SIZE_HEADING.test(cell)) : undefined;
  if (sizes?.length)
    guesses.push(
      `clicks alone, without ${sizes.map(quoted).join(', ')}; head them box_w, box_h and box_angle for boxes centred on x and y`,
    );
  return guesses.length ? `Read ${guesses.join(', ')}` : undefined;
}

const filledWidth = (cells: string[]) => cells.findLastIndex(Boolean) + 1;

export const csvReader: Reader = {
  title: 'CSV',

  recognises: (document) =>
    isPlainText(document) &&
    (['csv', 'tsv'].includes(extensionOf(document.name)) ||
      firstLines(document.text).some((line) => /(^|[,;\t])"?(x|lat|latitude|xmin)"?\s*([,;\t]|$)/i.test(line))),

  read(document, surroundings) {
    const all = parseRows(document);
    if (!all.length) throw new InputError('this file is empty.');
    const header = all
      .slice(0, MOST_TITLE_ROWS)
      .find(({ cells, line }) => layoutOf(within(document.name, line, () => columnsFromHeader(cells))));
    // Files that were joined end to end repeat their header.
    const heading = header?.cells.join();
    const rows = all.filter(({ cells, line }) => line > (header?.line ?? 0) && cells.join() !== heading);
    const columns = header
      ? columnsFromHeader(header.cells)
      : within(document.name, all[0].line, () =>
          columnsFromValues(
            all.slice(0, MOST_TITLE_ROWS).map(({ cells }) => cells),
            surroundings,
          ),
        );
    const layout = layoutOf(columns) ?? 'point';
    const width = (header ?? all[0]).cells.length;
    const read = rows.map((row) =>
      within(document.name, row.line, () => {
        if (filledWidth(row.cells) > width)
          throw new InputError(
            `this row has more than ${width} columns. Put quotes round a value that holds the separator.`,
          );
        return readRow(row, columns, layout);
      }),
    );
    checkCommas(document.name, rows, columns, layout);
    const frames = framesOf(
      layout,
      read.map(({ mark }) => mark),
      !!header,
      'image' in columns,
    );
    const sheets = [...group(read, ({ image }) => image)].map(([image, found]) => ({
      imageNames: image ? [image] : [],
      frames,
      marks: found.map(({ mark }) => mark),
    }));
    return { sheets, assumed: describeColumns(columns, layout, header) };
  },
};
