import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { added, removed } from '../../project/edit';
import { Project } from '../../project/project';
import { anObject } from '../../project/testing/records';
import { MarkIndex } from './mark-index';

const coordinate = fc.integer({ min: 0, max: 1000 });
const point = fc.record({ x: coordinate, y: coordinate });
const ids = (objects) => objects.map(({ id }) => id).sort();

describe('the index of marks', () => {
  it('finds what a search of every object finds, after any edits', () => {
    const edit = fc.array(fc.tuple(fc.nat(30), fc.option(point), fc.constantFrom('image', 'other')), { maxLength: 12 });
    fc.assert(
      fc.property(fc.array(edit), (edits) => {
        const project = new Project();
        const index = new MarkIndex(project, 'image');
        for (const changes of edits) {
          project.apply(
            changes.map(([n, click, imageId]) => (click ? added : removed)(anObject(`${n}`, { click, imageId }))),
          );
        }
        const expected = project.onImage('object', 'image').filter(({ click }) => click.x <= 500);
        expect(ids(index.objectsIn({ x: 0, y: 0, width: 500, height: 1000 }))).toEqual(ids(expected));
      }),
    );
  });

  it('misses none of the nearest objects', () => {
    fc.assert(
      fc.property(fc.array(point, { maxLength: 60, size: 'max' }), point, (clicks, from) => {
        const objects = clicks.map((click, i) => anObject(`${i}`, { click }));
        const gaps = (some) =>
          some.map(({ click }) => Math.hypot(click.x - from.x, click.y - from.y)).sort((a, b) => a - b);
        const near = new MarkIndex(new Project(objects), 'image').objectsNear(from, 5);
        expect(gaps(near).slice(0, 5)).toEqual(gaps(objects).slice(0, 5));
      }),
    );
  });
});
