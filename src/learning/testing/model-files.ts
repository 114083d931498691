import { readFileSync } from 'node:fs';

/** A detector with one layer of each kind. Every tensor repeats ⅛, ¼, ⅜, ½. */
export const VERSION_1 = readFileSync(new URL('version-1.pinbox', import.meta.url));

/** The fixture with its header's JSON rewritten. */
export function withHeader(rewrite) {
  const end = 8 + VERSION_1.readUInt32LE(0);
  const header = Buffer.from(rewrite(VERSION_1.toString('utf8', 8, end)));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  return Buffer.concat([length, header, VERSION_1.subarray(end)]);
}
