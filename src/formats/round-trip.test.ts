import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Project } from '../project/project';
import { FORMAT_IDS, WRITERS } from './table';
import { cornerGap, exported, image, imported, importInto, objectsOf, UTM, withoutSidecar } from './testing/files';
import { THE_BOX } from './testing/samples';

const classesNamed = (names) =>
  names.map((name, order) => ({ kind: 'class', id: `c${order}`, order, name, colour: '#ffffff' }));
const object = (id, order, fields) => ({ kind: 'object', id, order, imageId: 'a.jpg', classId: 'c0', ...fields });
const placed = (name, fields) => image(name, { georeference: UTM, ...fields });
const between = (min, max) => fc.integer({ min: min * 1e4, max: max * 1e4 }).map((value) => value / 1e4);
const shifted = (cx) => ({ ...THE_BOX, cx });

describe.each(FORMAT_IDS)('%s', (format) => {
  test('keeps random boxes to 0.01 px by itself, with their first corner and their overhang', async () => {
    const box = fc.record({
      u: between(0, 1),
      v: between(0, 1),
      w: between(1, 280),
      h: between(1, 280),
      angle: between(-7, 7),
    });
    const size = fc.record({
      width: fc.integer({ min: 2000, max: 4096 }),
      height: fc.integer({ min: 400, max: 1500 }),
    });
    const property = fc.asyncProperty(size, fc.array(box, { minLength: 1, maxLength: 8 }), async (size, drawn) => {
      const boxes = drawn.map(({ u, v, ...rest }) => ({ cx: u * size.width, cy: v * size.height, ...rest }));
      const objects = boxes.map((box, i) => object(`o${i}`, i, { box }));
      const project = new Project([
        ...classesNamed(['ship']),
        placed('a.jpg', { ...size, finished: ['c0'] }),
        ...objects,
      ]);
      const back = await imported(withoutSidecar(exported(project, format).files), [placed('a.jpg', size)]);
      const read = back.project.all(format === 'task1' ? 'suggestion' : 'object');
      expect(read).toHaveLength(boxes.length);
      read.forEach(({ box }, i) => expect(cornerGap(box, boxes[i])).toBeLessThan(0.01));
    });
    await fc.assert(property, { numRuns: 30 });
  });

  const worked = () =>
    new Project([
      ...classesNamed(['ship', 'unused']),
      placed('a.jpg', { finished: ['c0', 'c1'] }),
      placed('empty.jpg', { finished: ['c0', 'c1'], heldOut: true }),
      placed('unlabelled.jpg'),
      object('drawn', 1, { box: shifted(100), click: { x: 101, y: 202 }, difficult: true }),
      object('learnt', 2, { click: { x: 300, y: 200 } }),
      { kind: 'machine', id: 'learnt', box: shifted(300), source: 'pointobb', doubt: 0.25 },
      object('passed', 3, { accepted: true }),
      { kind: 'machine', id: 'passed', box: shifted(1020), source: 'detector', doubt: 0.125 },
      object('turned', 3.5, { upright: { x: 700, y: 100, width: 90, height: 90 } }),
      { kind: 'machine', id: 'turned', box: shifted(740), source: 'pointobb', doubt: 0.5 },
      object('hint', 4, { upright: { x: 600, y: 20, width: 30, height: 40 } }),
    ]);
  const blank = () => ['a.jpg', 'empty.jpg', 'unlabelled.jpg'].map((name) => placed(name));
  const facts = (project) =>
    objectsOf(project).map(({ id, order, classId, shown, upright, ...rest }) => ({
      ...rest,
      box: shown.box,
      upright: shown.source === 'user' && upright,
      source: shown.source,
      doubt: shown.doubt,
    }));

  test('restores source, doubt, clicks and class order, and tells an empty image from an unlabelled one', async () => {
    const { project, faults } = await imported(exported(worked(), format).files, blank());
    expect(faults).toEqual([]);
    expect(facts(project)).toEqual(facts(worked()));
    expect(project.classes().map(({ name }) => name)).toEqual(['ship', 'unused']);
    expect(project.images().map(({ finished, heldOut }) => [finished.length, heldOut])).toEqual([
      [2, false],
      [2, true],
      [0, false],
    ]);
  });

  test('changes nothing when imported twice, or into the project that it came from', async () => {
    const { files } = exported(worked(), format);
    for (const some of [files, withoutSidecar(files)]) {
      expect((await importInto((await imported(some, blank())).project, some)).edit).toEqual([]);
    }
    // A training set tells the project which split each image went to.
    expect((await importInto(worked(), files)).edit.filter(({ after }) => after.kind !== 'image')).toEqual([]);
  });

  test('keeps odd and hostile names as text', async () => {
    const names = [
      'ship',
      '10',
      '2',
      'small car',
      'small-car',
      'no',
      '007',
      '<img onerror=x>',
      '=1+1',
      "'=1",
      '../x',
      '__proto__',
      'a"b,c',
      'a: #b',
      '船',
      'Ship',
    ];
    const pictures = ['=1+1.jpg', '../x.jpg', '__proto__.png', 'a"b,c.jpg', '<b> 100%.jpg', 'קו?.jpg'];
    const objects = names.map((_, i) =>
      object(`o${i}`, i, { classId: `c${i}`, imageId: pictures[i % pictures.length], box: shifted(50 * i) }),
    );
    const project = new Project([
      ...classesNamed(names),
      ...pictures.map((name) => placed(name, { finished: names.map((_, i) => `c${i}`) })),
      ...objects,
    ]);
    const out = exported(project, format);
    for (const name of [...Object.keys(out.files), ...out.pictures])
      expect(name).not.toMatch(/(^|\/)\.\.\/|^\/|[<>"?\\]/);
    expect(out.files['labels.csv'] ?? '').not.toMatch(/(^|,)"?=/m);

    const namesOn = (project) => pictures.map((id) => objectsOf(project, id).map(({ name }) => name));
    const read = (files) =>
      imported(
        files,
        pictures.map((name) => placed(name)),
      );
    const back = await read(out.files);
    expect(back.project.classes().map(({ name }) => name)).toEqual(names);
    expect(namesOn(back.project)).toEqual(namesOn(project));
    if (!WRITERS[format].splitsOnSpaces)
      expect(namesOn((await read(withoutSidecar(out.files))).project)).toEqual(namesOn(project));
  });

  test('neither loses a click that has no box, nor passes its image off as empty', async () => {
    const project = worked();
    project.apply([{ after: object('bare', 5, { imageId: 'empty.jpg', click: { x: 5, y: 6 } }) }]);
    const { files, notes } = exported(project, format);
    if (!WRITERS[format].holdsClicks) expect(notes.join()).toMatch(/Left out .*click.* no box yet.*empty\.jpg/);
    if (!WRITERS[format].holdsClicks) expect(Object.entries(withoutSidecar(files)).join()).not.toContain('empty');
    if (format !== 'yolo-obb')
      expect(objectsOf((await imported(files, blank())).project, 'empty.jpg')).toMatchObject([
        { click: { x: 5, y: 6 } },
      ]);
  });
});

test('YOLO-OBB keeps class names and their order by itself', async () => {
  const names = ['ship', '10', '2', 'small car', 'no'];
  const project = new Project([
    ...classesNamed(names),
    image('a.jpg', { finished: names.map((_, i) => `c${i}`) }),
    object('o', 0, { classId: 'c2', box: THE_BOX }),
  ]);
  const { files } = exported(project, 'yolo-obb');
  expect(files['data.yaml']).toContain('names:\n  0: "ship"\n  1: "10"\n  2: "2"\n  3: "small car"\n  4: "no"\n');
  const back = (await imported(withoutSidecar(files))).project;
  expect(back.classes().map(({ name }) => name)).toEqual(names);
  expect(objectsOf(back)[0].name).toBe('2');
});

test.each(['csv', 'geojson'])('%s carries source, doubt and suggestions by itself', async (format) => {
  const suggestion = (id, score, rejected) => ({
    kind: 'suggestion',
    id,
    imageId: 'a.jpg',
    classId: 'c0',
    box: shifted(700),
    score,
    rejected,
  });
  const project = new Project([
    ...classesNamed(['ship']),
    placed('a.jpg'),
    object('o', 0, { accepted: true }),
    { kind: 'machine', id: 'o', box: THE_BOX, source: 'guess', doubt: 0.25 },
    ...[suggestion('kept', 0.75), suggestion('weak', 0.25), suggestion('rejected', 0.9, true)],
  ]);
  const { files } = exported(project, format, { minScores: new Map([['c0', 0.5]]) });
  const back = (await imported(withoutSidecar(files), [placed('a.jpg')])).project;
  expect(objectsOf(back)).toMatchObject([{ accepted: true, shown: { source: 'guess', doubt: 0.25 } }]);
  expect(back.all('suggestion')).toMatchObject([{ score: 0.75 }]);
});

test('a scene’s areas come back, and an accepted box does not swallow its neighbour’s click', async () => {
  const scene = () => image('a.jpg', { width: 9000 });
  const rect = { x: 1.5, y: 2, width: 700, height: 400 };
  const project = new Project([
    ...classesNamed(['ship']),
    scene(),
    { kind: 'area', id: 'r', imageId: 'a.jpg', rect, finished: ['c0'], heldOut: true },
    object('o', 0, { accepted: true }),
    { kind: 'machine', id: 'o', box: THE_BOX, source: 'detector', doubt: 0.5 },
    object('neighbour', 1, { click: { x: 420, y: 200 } }),
  ]);
  const back = (await imported(exported(project, 'coco').files, [scene()], { finish: 'as exported' })).project;
  expect(back.all('area')).toMatchObject([{ rect, finished: [back.classes()[0].id], heldOut: true }]);
  expect(back.count('object')).toBe(2);
});

test('a machine box that was moved in another tool comes back as a person’s', async () => {
  const project = new Project([
    ...classesNamed(['ship']),
    image(),
    object('o', 0, {}),
    { kind: 'machine', id: 'o', box: THE_BOX, source: 'guess', doubt: 0.5 },
  ]);
  const { files } = exported(project, 'dota');
  const back = await imported({ ...files, 'a.txt': files['a.txt'].replace('333.397', '323') });
  expect(objectsOf(back.project)).toMatchObject([{ shown: { source: 'user' } }]);
});
