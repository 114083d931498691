/** Delimited text, as spreadsheets save it. */
import { greatest, sum } from 'd3-array';
import Papa from 'papaparse';
import { InputError } from '../../host/input-error';
import type { Document } from './document';
import { checkLineCount, isNumber, lineFinder } from './text';

export interface Row {
  cells: string[];
  line: number;
}

const DELIMITERS = ['\t', ';', ',', '|'];

/** A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first. */
const FORMULA = /^'*[-+=@\t\r]/;

const cellText = (cell: string) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell.trim());

/** The one that sets the most numbers apart. Papa's own guess is misled by decimal commas and by titles. */
function delimiterOf(text: string): string {
  const numbersApart = (delimiter: string) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 20_000), { delimiter, skipEmptyLines: true });
    return sum(data, (cells) => Number(cells.filter((cell) => isNumber(cell.trim())).length > 1));
  };
  const best = greatest(DELIMITERS, numbersApart) ?? ',';
  return numbersApart(best) ? best : (DELIMITERS.find((delimiter) => text.includes(delimiter)) ?? ',');
}

/** The rows that are not empty. */
export function parseRows({ name, text: saved }: Document): Row[] {
  checkLineCount(saved);
  const text = saved.replace(/\r\n?/g, '\n');
  const lineAt = lineFinder(text);
  const rows: Row[] = [];
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: delimiterOf(text),
    newline: '\n',
    step({ data, errors, meta }) {
      const line = lineAt(start);
      start = meta.cursor;
      if (errors.length) throw new InputError(`${errors[0].message}.`, { file: name, line });
      const cells = data.map(cellText);
      if (cells.some(Boolean)) rows.push({ cells, line });
    },
  });
  return rows;
}

/** With the byte order mark that Excel needs to read names in any script. */
export const tableText = (rows: unknown[][]): string => {
  const text = `${Papa.unparse(rows, { escapeFormulae: FORMULA, newline: '\n' })}\n`;
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
};
