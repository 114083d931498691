import { describe, expect, it } from 'vitest';
import { MAX_CLASSES, mergeClass, moveClass, newClass, removeClass } from './classes';
import { added } from './edit';
import { imageState } from './ground';
import { Project } from './project';
import { aClass, anImage, anObject } from './testing/records';

const start = (...records) => new Project([...['ship', 'car', 'plane'].map((id) => aClass(id)), ...records]);

describe('classes', () => {
  it('merged, are finished only where both were', () => {
    const project = start(
      anImage('both', { finished: ['ship', 'car', 'plane'] }),
      anImage('from', { finished: ['car', 'plane'] }),
      anImage('into', { finished: ['ship'] }),
      anObject('a', { classId: 'car' }),
    );
    project.apply(mergeClass(project, project.get('class', 'car'), 'ship'));
    expect(project.images().map(({ finished }) => finished)).toEqual([['ship', 'plane'], ['plane'], []]);
    expect(project.get('object', 'a').classId).toBe('ship');
  });

  it('take their objects with them, and no others', () => {
    const project = start(anImage('image'), anObject('a'), anObject('b', { classId: 'car' }));
    project.apply(removeClass(project, project.get('class', 'ship')));
    expect(project.all('object').map(({ id }) => id)).toEqual(['b']);
  });

  it('move to a place in the list', () => {
    const project = start();
    project.apply(moveClass(project, project.get('class', 'ship'), 2));
    expect(project.classes().map(({ id }) => id)).toEqual(['car', 'plane', 'ship']);
  });

  it('start unfinished, in a colour that is free', () => {
    const project = start(anImage('image', { finished: ['ship', 'car', 'plane'] }));
    const [image] = project.images();
    expect(imageState(project, image)).toBe('finished');
    const pool = newClass(project, 'pool');
    project.apply([added(pool)]);
    expect(imageState(project, image)).toBe('started');
    expect(pool.colour).not.toBe(project.get('class', 'ship').colour);
  });

  it('are refused past the limit', () => {
    expect(() => newClass(start(), 'one more', MAX_CLASSES - 3)).toThrow('at most 2000 classes');
    expect(() => newClass(start(), 'x'.repeat(201))).toThrow('at most 200 characters');
  });
});
