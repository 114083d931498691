/** Numbers and lines in text. */
import type { Point } from '../../geometry/point';
import { InputError, type Place } from '../../host/input-error';
import { checkLimit } from '../limits';

const NUMBER = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;

/** A decimal comma counts as a point. */
export const isNumber = (text: string): boolean => NUMBER.test(text);

/** Short enough for a message. */
export const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

export function numberFrom(text: string | undefined, what: string): number {
  const trimmed = text?.trim();
  if (!trimmed) throw new InputError(`${what} is missing.`);
  const value = Number(trimmed.replace(',', '.'));
  if (!isNumber(trimmed) || !Number.isFinite(value))
    throw new InputError(`${what} is ${quoted(trimmed)}, which is not a number.`);
  return value;
}

/** From x1, y1, x2, y2, … */
export function pointsFrom(numbers: readonly number[]): Point[] {
  if (numbers.length % 2) throw new InputError(`${numbers.length} coordinates do not pair up into x and y.`);
  return Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }));
}

export const pointsFromFields = (fields: readonly string[]): Point[] =>
  pointsFrom(fields.map((field, i) => numberFrom(field, `${i % 2 ? 'y' : 'x'}${(i >> 1) + 1}`)));

/** Three decimals keep a box in pixels well within 0.01 px. */
export const rounded = (value: number, decimals = 3): number => Math.round(value * 10 ** decimals) / 10 ** decimals + 0;

export const coordinatesOf = (points: readonly Point[], decimals?: number): number[] =>
  points.flatMap(({ x, y }) => [rounded(x, decimals), rounded(y, decimals)]);

export const joinLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

export const firstLines = (text: string): string[] =>
  text
    .trimStart()
    .slice(0, 20_000)
    .split(/[\r\n]+/, 30)
    .map((line) => line.trim());

/** A fault that does not say where it lies is given this place. */
export const located = (error: unknown, place: Place): unknown =>
  error instanceof InputError && !error.place ? new InputError(error.reason, place) : error;

/** Runs `read`, and says where any fault that it finds lies. */
export function within<T>(file: string, line: number | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(error, { file, line });
  }
}

/** Gives the line, from 1, of an offset into `text`. Ask for offsets in rising order, and all of them cost one pass. */
export function lineFinder(text: string): (offset: number) => number {
  let line = 1;
  let at = 0;
  return (offset) => {
    if (offset < at) [line, at] = [1, 0];
    for (; at < offset; at++) if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line++;
    return line;
  };
}

/** Refuses a file of one object per line before any is parsed. */
export function checkLineCount(text: string): void {
  const filled = /\S[^\r\n]*/g;
  const headers = 2;
  for (let count = 1; filled.test(text); count++) checkLimit('objects', count - headers);
}

/** Reads each line that is not blank, and leaves out those for which `read` returns nothing. */
export function readLines<T>(
  file: { name: string; text: string },
  read: (text: string, line: number) => T | undefined,
): T[] {
  checkLineCount(file.text);
  const lineAt = lineFinder(file.text);
  const results: T[] = [];
  for (const { 0: text, index } of file.text.matchAll(/\S[^\r\n]*/g)) {
    const line = lineAt(index);
    const result = within(file.name, line, () => read(text.trimEnd(), line));
    if (result !== undefined) results.push(result);
  }
  return results;
}
