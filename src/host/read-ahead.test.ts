import * as fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { readingAhead } from './read-ahead';

const BYTES = Uint8Array.from({ length: 100 }, (_, i) => i);
const plain = () => ({ name: 'a', size: 100, read: vi.fn(async (at, length) => BYTES.slice(at, at + length)) });

it('gives the bytes of the file for any reads, also at once and past its end', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(110), fc.nat(40))), async (reads) => {
      const source = readingAhead(plain(), 32);
      const wanted = reads.map(([at, length]) => BYTES.slice(at, at + length));
      expect(await Promise.all(reads.map(([at, length]) => source.read(at, length)))).toEqual(wanted);
      for (const [i, [at, length]] of reads.entries()) expect(await source.read(at, length)).toEqual(wanted[i]);
    }),
  ));

it('reads the file once for each block', async () => {
  const file = plain();
  const source = readingAhead(file, 50);
  for (let at = 0; at < 100; at += 10) await source.read(at, 10);
  expect(file.read).toHaveBeenCalledTimes(2);
});
