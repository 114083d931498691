import { describe, expect, it } from 'vitest';
import { aClass, aClick, anImage, archiveOf, bytesOf, open, sourceOf, VERSION_1 } from './testing/archives';
import { tryMutatedArchives } from './testing/mutation';
import { writeArchive } from './write';
import { readZip, writeZip } from './zip';

const MANIFEST = { version: 1, name: 'Survey', recordParts: 1, sightingParts: 0, images: [] };

const handMade = async (manifest, lines = []) =>
  bytesOf(
    await writeZip([
      { name: 'pinbox.json', content: JSON.stringify({ ...MANIFEST, ...manifest }) },
      { name: 'records/1.jsonl', content: lines.map((line) => (line.kind ? JSON.stringify(line) : line)).join('\n') },
    ]),
  );

describe('an archive', () => {
  it('of format 1 opens', async () => {
    const { name, records, images, faults } = await open(VERSION_1);
    expect([name, faults]).toEqual(['Harbour', []]);
    expect(records.map(({ id }) => id)).toEqual(['c1', 'i1', 'a1', 'o1', 'o2', 'o2', 's1']);
    expect(records[3]).toMatchObject({ box: { cx: 16, cy: 12, w: 20, h: 8, angle: 0.5 }, difficult: true });
    expect((await bytesOf(await images.get('i1').blob())).toString('latin1', 1, 4)).toBe('PNG');
  });

  it('gives back records, images and models, over more than one part', async () => {
    const clicks = Array.from({ length: 50_001 }, (_, i) => aClick(`o${i}`, 'a', i / 3));
    const records = [aClass('car'), anImage('a'), anImage('without a file'), ...clicks];
    const files = { images: new Map([['a', new Blob(['pixels'])]]), models: new Map([['detector', new Blob(['w'])]]) };
    const read = await open(await bytesOf(await writeArchive(archiveOf(records, files))));
    expect(JSON.stringify(read.records)).toBe(JSON.stringify(records));
    expect([...read.images.keys()]).toEqual(['a']);
    expect(await (await read.models.get('detector').blob()).text()).toBe('w');
  });

  it('keeps odd names as text, and none of them leads out of its folder', async () => {
    const names = ['<img onerror=alert(1)>', '=1+1', '../x', '..\\..\\x', '__proto__', 'a"b,c', 'a\nb', 'x', '港'];
    const records = names.flatMap((name) => [aClass(name), anImage(name, { name })]);
    const images = new Map(names.map((name) => [name, new Blob([name])]));
    const bytes = await bytesOf(await writeArchive(archiveOf(records, { images })));
    const read = await open(bytes);
    expect(read.records).toEqual(records);
    for (const name of names) expect(await (await read.images.get(name).blob()).text()).toBe(name);
    for (const { name } of await readZip(sourceOf(bytes))) expect(name).toMatch(/^(images\/|records\/)?[^/\\<>"\n]+$/);
  });

  it('from a newer Pinbox is refused as such, whatever else it holds', async () => {
    await expect(open(await handMade({ version: 2, images: 'moved' }))).rejects.toThrow(
      'a.zip: was saved by a newer Pinbox (format 2',
    );
  });

  it('opens without its bad records, and names the line and the cause of each', async () => {
    const flat = aClick('flat', 'a', 1, { box: { cx: 1, cy: 1, w: 0, h: 2, angle: 0 } });
    const lines = [aClass('car'), anImage('a'), flat, '{"kind": "obj', aClick('lost', 'b', 1), aClick('good', 'a', 1)];
    const { records, faults } = await open(await handMade({}, lines));
    expect(records.map(({ id }) => id)).toEqual(['car', 'a', 'good']);
    expect(faults.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^a.zip\/records\/1.jsonl, line 3: box.w: Too small/),
      expect.stringMatching(/^a.zip\/records\/1.jsonl, line 4: this JSON is broken/),
      'a.zip: the object lost has no image or no class.',
    ]);
  });

  it.each([
    ['too many records', { recordParts: 1e9 }, [], 'over 4000000 records'],
    ['too many classes', {}, Array.from({ length: 2001 }, (_, i) => aClass(`c${i}`)), 'more than 2,000 classes'],
    ['nothing but deep nesting', {}, Array(101).fill('['.repeat(1000)), 'line 1: more than 64 levels of nesting'],
    ['a part missing', { recordParts: 2 }, [], 'records/2.jsonl is missing'],
  ])('with %s is refused', async (_, manifest, lines, message) => {
    await expect(open(await handMade(manifest, lines))).rejects.toThrow(message);
  });

  it('gives a result or a clear error however it is damaged', async () => {
    const { opened, refused } = await tryMutatedArchives(150);
    expect(Math.min(opened, refused)).toBeGreaterThan(20);
  });
});
