import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { added, removed, updated } from '../../project/edit';
import { Project } from '../../project/project';
import { recordsOf, sightingsOf } from './excerpt';
import { mergeEdit, planMerge } from './merge';
import { Sightings } from './sightings';
import { aClass, aClick, anImage, archiveOf } from './testing/archives';

/** One person's copy of a project. */
class Colleague {
  constructor(records = [], sightings = []) {
    this.project = new Project(records);
    this.sightings = sightings;
  }

  send(...imageIds) {
    const images = this.project.images().filter(({ id }) => !imageIds.length || imageIds.includes(id));
    const records = recordsOf(this.project, images);
    this.sightings = new Sightings(this.sightings).note(records).list();
    return structuredClone(archiveOf(records, { sightings: sightingsOf(this.sightings, images) }));
  }

  merge(archive, side = 'mine') {
    const plan = planMerge(this.project, this.sightings, archive);
    this.project.apply(mergeEdit(this.project, plan, side === 'theirs' ? plan.conflicts : []));
    this.sightings = plan.sightings;
    return plan.conflicts.map(({ mine, theirs }) => [mine?.id, theirs?.id]);
  }

  add(...records) {
    this.project.apply(records.map(added));
  }

  move(id, x) {
    this.project.apply([updated(this.project.get('object', id), { click: { x, y: 50 } })]);
  }

  remove(id, kind = 'object') {
    this.project.apply([removed(this.project.get(kind, id))]);
  }

  get clicks() {
    return Object.fromEntries(this.project.all('object').map(({ id, click }) => [id, click?.x]));
  }
}

/** Ann has two images, and has handed the first to Bo. */
function shared() {
  const clicks = [aClick('p', 'a', 100), aClick('q', 'a', 200), aClick('r', 'a', 300), aClick('other', 'b', 100)];
  const ann = new Colleague([aClass('car'), anImage('a'), anImage('b'), ...clicks]);
  ann.send();
  const { records, sightings } = ann.send('a');
  return { ann, bo: new Colleague(records, sightings) };
}

describe('merging', () => {
  it('takes what only they added, moved or deleted, and keeps what only I did', () => {
    const { ann, bo } = shared();
    bo.move('p', 110);
    bo.remove('q');
    bo.add(aClick('new', 'a', 400));
    ann.remove('r');
    ann.add(aClick('own', 'a', 500));
    expect(ann.merge(bo.send())).toEqual([]);
    expect(ann.clicks).toEqual({ p: 110, new: 400, own: 500, other: 100 });
  });

  it.each([
    ['mine', { p: 101, q: 201, other: 100 }],
    ['theirs', { p: 102, r: 302, other: 100 }],
  ])('lists what both changed, and can keep %s', (side, clicks) => {
    const { ann, bo } = shared();
    ann.move('p', 101);
    bo.move('p', 102);
    ann.move('q', 201);
    bo.remove('q');
    ann.remove('r');
    bo.move('r', 302);
    expect(ann.merge(bo.send(), side)).toEqual([
      ['p', 'p'],
      [undefined, 'r'],
      ['q', undefined],
    ]);
    expect(ann.clicks).toEqual(clicks);
    expect(ann.merge(bo.send())).not.toContainEqual(['p', 'p']);
  });

  it('lists an object that both marked, instead of doubling it', () => {
    const { ann, bo } = shared();
    ann.add(aClick('near', 'a', 600), aClick('inside', 'a', 730));
    bo.add(aClick('click', 'a', 603), aClick('box', 'a', 700, { box: { cx: 700, cy: 50, w: 80, h: 20, angle: 0 } }));
    expect(ann.merge(bo.send(), 'theirs')).toEqual([
      ['near', 'click'],
      ['inside', 'box'],
    ]);
    expect(Object.keys(ann.clicks).sort()).toEqual(['box', 'click', 'other', 'p', 'q', 'r']);
  });

  it('does not bring back, in a second round, what I deleted after the first', () => {
    const { ann, bo } = shared();
    bo.add(aClick('wrong', 'a', 400));
    bo.move('p', 110);
    ann.merge(bo.send());
    ann.remove('wrong');
    bo.move('p', 120);
    expect(ann.merge(bo.send())).toEqual([]);
    expect(ann.clicks).toEqual({ p: 120, q: 200, r: 300, other: 100 });
  });

  it('brings back a deleted class that their work uses', () => {
    const { ann, bo } = shared();
    for (const id of ['p', 'q', 'r', 'other']) ann.remove(id);
    ann.remove('car', 'class');
    bo.add(aClick('new', 'a', 400));
    ann.merge(bo.send());
    expect([ann.project.classes().map(({ name }) => name), ann.clicks]).toEqual([['car'], { new: 400 }]);
  });

  it('matches classes by name and images by name and size, between projects that began apart', () => {
    const { ann } = shared();
    const bo = new Colleague([
      aClass('their car', 'car'),
      anImage('same', { name: 'a.png' }),
      anImage('namesake', { name: 'b.png', bytes: 2 }),
      aClick('new', 'same', 400, { classId: 'their car' }),
    ]);
    expect(ann.merge(bo.send())).toEqual([]);
    expect(ann.project.count('class')).toBe(1);
    expect(ann.project.get('object', 'new')).toMatchObject({ imageId: 'a', classId: 'car' });
    expect(ann.project.images().map(({ name }) => name)).toEqual(['a.png', 'b.png', 'Survey/b.png']);
  });

  it('takes a machine box with its object, and a rejection, but not their open suggestions', () => {
    const { ann, bo } = shared();
    const box = { cx: 400, cy: 50, w: 8, h: 4, angle: 0 };
    const suggestion = { kind: 'suggestion', imageId: 'a', classId: 'car', box, score: 0.5 };
    bo.add(aClick('new', 'a', 400), { kind: 'machine', id: 'new', box, source: 'guess', doubt: 0.5 });
    bo.add({ ...suggestion, id: 'open' }, { ...suggestion, id: 'no', rejected: true });
    ann.merge(bo.send());
    expect(ann.project.get('machine', 'new').box).toEqual(box);
    expect(ann.project.all('suggestion').map(({ id }) => id)).toEqual(['no']);
  });

  it('leaves both sides alike after an exchange each way, whatever they did', () => {
    const deeds = fc.array(
      fc.record({ byAnn: fc.boolean(), id: fc.constantFrom(...'pqrst'), x: fc.option(fc.nat(999)) }),
    );
    fc.assert(
      fc.property(deeds, fc.constantFrom('mine', 'theirs'), (done, side) => {
        const { ann, bo } = shared();
        for (const { byAnn, id, x } of done) {
          const who = byAnn ? ann : bo;
          if (x !== null) who.add(aClick(id, 'a', x));
          else if (id in who.clicks) who.remove(id);
        }
        ann.merge(bo.send(), side);
        bo.merge(ann.send('a'), 'theirs');
        expect({ ...bo.clicks, other: 100 }).toEqual(ann.clicks);
      }),
    );
  });
});
