/** Every label format. */
import { csvReader } from './codecs/csv-read';
import { dota } from './codecs/dota';
import { task1 } from './codecs/task1';
import type { Reader, Writer } from './format';

/** A file goes to the first reader that recognises it. */
export const READERS: Reader[] = [task1, csvReader, dota];

export const WRITERS = { dota, task1 } satisfies Record<string, Writer>;

export type FormatId = keyof typeof WRITERS;

export const FORMAT_IDS = Object.keys(WRITERS) as FormatId[];
