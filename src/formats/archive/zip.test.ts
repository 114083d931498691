import { describe, expect, it } from 'vitest';
import { bytesOf, sourceOf } from './testing/archives';
import { readZip, writeZip } from './zip';

const zipOf = async (...files) => bytesOf(await writeZip(files));

/** Overwrites the unpacked size that a one-file zip declares, in its directory and before its data. */
function declaring(zip, size) {
  zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02', 0, 'latin1') + 24);
  zip.writeUInt32LE(size, 22);
  return zip;
}

describe('a zip', () => {
  it('keeps names in any script, and leaves out what macOS adds', async () => {
    const names = ['港/سفينة.txt', '__proto__', '__MACOSX/._a.txt', 'b/.DS_Store'];
    const entries = await readZip(sourceOf(await zipOf(...names.map((name) => ({ name, content: name })))));
    expect(entries.map(({ name }) => name)).toEqual(names.slice(0, 2));
    expect(await (await entries[0].blob()).text()).toBe(names[0]);
  });

  it.each([
    ['empty', () => Buffer.alloc(0)],
    ['something else', () => Buffer.from('not a zip at all, though long enough to be one')],
    ['cut short', async () => (await zipOf({ name: 'a.txt', content: 'abc' })).subarray(0, -10)],
  ])('is refused by name when it is %s', async (_, bytes) => {
    await expect(readZip(sourceOf(await bytes()))).rejects.toThrow(/^a\.zip: is not a zip, or is cut short/);
  });

  it('is refused, before anything is unpacked, when it would unpack to gigabytes', async () => {
    const bomb = declaring(await zipOf({ name: 'a.txt', content: 'abc' }), 3e9);
    await expect(readZip(sourceOf(bomb))).rejects.toThrow('over 100 times its size');
  });

  it('stops unpacking a file that is larger than it declares', async () => {
    const [entry] = await readZip(sourceOf(declaring(await zipOf({ name: 'a.txt', content: 'a'.repeat(1e6) }), 10)));
    await expect(entry.blob()).rejects.toThrow('a.zip/a.txt: cannot be unpacked');
  });

  it('notices one changed byte', async () => {
    const zip = await zipOf({ name: 'a.png', content: 'stored as it is' });
    zip.write('S', zip.indexOf('stored'));
    const [entry] = await readZip(sourceOf(zip));
    await expect(entry.blob()).rejects.toThrow('a.zip/a.png: cannot be unpacked');
  });

  it('is refused at its first entry when it lists too many', async () => {
    const zip = await zipOf({ name: 'a', content: '' });
    const [start, end] = ['PK\x01\x02', 'PK\x05\x06'].map((mark) => zip.indexOf(mark, 0, 'latin1'));
    const directory = Buffer.concat(Array(250_001).fill(zip.subarray(start, end)));
    // The zip64 end record and its locator, from PKWARE's APPNOTE 4.3.14 and 4.3.15.
    const tail = Buffer.alloc(56 + 20 + 22);
    tail.write('PK\x06\x06', 0, 'latin1');
    tail.write('PK\x06\x07', 56, 'latin1');
    tail.write('PK\x05\x06', 76, 'latin1');
    const fields = { 4: 44, 24: 250_001, 32: 250_001, 40: directory.length, 48: start, 64: start + directory.length };
    for (const [offset, value] of Object.entries(fields)) tail.writeBigUInt64LE(BigInt(value), Number(offset));
    tail.writeUInt32LE(1, 72);
    tail.fill(255, 84, 96);
    const crowded = Buffer.concat([zip.subarray(0, start), directory, tail]);
    await expect(readZip(sourceOf(crowded))).rejects.toThrow('holds 250001 files, and the limit is 250000');
  });
});
