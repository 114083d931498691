import * as z from 'zod';
import { InputError, messageOf } from '../../host/input-error';
import { checkLimit } from '../limits';
import { lineFinder } from './text';

/** One pass, before parsing fills the memory. No list is longer than that of the objects. */
function checkSize(text: string): void {
  const lengths: number[] = [];
  let inString = false;
  for (let i = 0; i < text.length; i++) {
    const sign = text[i];
    if (sign === '"') inString = !inString;
    else if (inString) i += sign === '\\' ? 1 : 0;
    else if (sign === '[' || sign === '{') checkLimit('levels of nesting', lengths.push(1));
    else if (sign === ']' || sign === '}') lengths.pop();
    else if (sign === ',' && lengths.length) checkLimit('objects', ++lengths[lengths.length - 1]);
  }
}

export function parseJson(file: string, text: string): unknown {
  checkSize(text);
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = messageOf(error);
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : lineFinder(text)(Number(position));
    throw new InputError(`this JSON is broken or cut short (${message.replace(/\s+/g, ' ')}).`, { file, line });
  }
}

export const hasKey = (value: unknown, key: string): boolean =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key);

/** Checks parsed data. JSON keeps no lines, so a fault is placed by its path, which starts at `where`. */
export function checked<T>(schema: z.ZodType<T>, value: unknown, where: PropertyKey[] = []): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new InputError(`${z.core.toDotPath([...where, ...path]) || 'the file'}: ${message}.`);
}

/** Stops at the first fault, where `z.array` would gather one for each of a million items. */
export function checkedEach<T>(schema: z.ZodType<T>, values: unknown[], where: PropertyKey[]): T[] {
  return values.map((value, i) => checked(schema, value, [...where, i]));
}

export const anyList = z.array(z.unknown());

/** Some tools write class names and ids as numbers. */
export const nameOrNumber = z.union([z.string(), z.number()]).transform(String);

export const jsonText = (value: unknown): string => `${JSON.stringify(value)}\n`;
