import { describe, expect, it } from 'vitest';
import { removeClass } from '../../project/classes';
import { aBox, anImage, anObject } from '../../project/testing/records';
import { cancelFinishing, settleAndFinish, useFinishing } from '../images/finishing';
import { boxAt, suggestion } from '../review/testing/harbour';
import { showClass } from '../classes/actions';
import { useWorkspace } from '../workspace';
import { pointerUp, startPan } from './dispatch';
import { cancelGesture } from './gesture';
import { handOn, near } from './testing/hand';

describe('the click tool', () => {
  it('makes an object of a click, though the hand slips', () => {
    const hand = handOn('click').down(100, 50).move(102, 51).up(102, 51);
    expect(hand.objects()).toMatchObject([{ classId: 'ship', click: { x: 100, y: 50 } }]);
    expect(hand.selection()).toEqual([hand.objects()[0].id]);
  });

  it('makes nothing of a drag, a second click on the same spot, or a click off the image', () => {
    const hand = handOn('click').click(100, 50).click(101, 51).click(-20, 50).drag([300, 300], [400, 300]);
    expect(hand.objects()).toHaveLength(1);
  });

  it('makes a class when there is none, in the same undo step', () => {
    const hand = handOn('click');
    for (const record of hand.project.classes()) hand.project.apply(removeClass(hand.project, record));
    hand.click(10, 10);
    expect(hand.objects()[0].classId).toBe(hand.project.classes()[0].id);
    hand.history.undo();
    expect(hand.project.count('class') + hand.project.count('object')).toBe(0);
  });

  it('gives one click to a user’s box of its class, and keeps the others apart', () => {
    const hand = handOn(
      'click',
      anObject('a', { box: aBox(100, 100) }),
      anObject('b', { classId: 'car', box: aBox(300, 100) }),
    );
    hand.click(100, 100).click(120, 100).click(300, 100);
    expect(hand.objects().map(({ click, box }) => [click?.x, box?.cx])).toEqual([
      [100, 100],
      [undefined, 300],
      [120, undefined],
      [300, undefined],
    ]);
  });

  it('shows a hidden class that it adds to', () => {
    const hand = handOn('click');
    showClass('ship', false);
    hand.click(10, 10);
    expect(useWorkspace.getState().hiddenClasses.size).toBe(0);
  });
});

describe('the box tool', () => {
  // One side runs (30, 40) from (100, 100). The opposite side is 10 away, along (−0.8, 0.6).
  const expected = near({ cx: 111, cy: 123, w: 50, h: 10, angle: Math.atan2(4, 3) });

  it('makes a box of three clicks', () => {
    const hand = handOn('box').click(100, 100);
    expect(hand.state()).toBe('along');
    expect(hand.click(130, 140).state()).toBe('across');
    expect(hand.click(92, 106).objects()[0].box).toEqual(expected);
  });

  it('makes the same box of a drag and a click anywhere on the opposite side’s line', () => {
    expect(handOn('box').drag([100, 100], [130, 140]).click(152, 186).objects()[0].box).toEqual(expected);
  });

  it('heads the way it was drawn, and may lie outside the image', () => {
    const hand = handOn('box').drag([40, -10], [-20, -10]).click(0, 20);
    expect(hand.objects()[0].box).toEqual(near({ cx: 10, cy: 5, w: 60, h: 30, angle: Math.PI }));
  });

  it('waits for a box with some width, and leaves nothing when cancelled', () => {
    const hand = handOn('box').drag([100, 100], [200, 100]).click(200, 100);
    expect(hand.state()).toBe('across');
    cancelGesture();
    expect([hand.state(), hand.objects(), hand.history.canUndo]).toEqual(['idle', [], false]);
  });

  it('goes on after a pan', () => {
    const hand = handOn('box').drag([100, 100], [130, 140]);
    const pointer = { at: { x: 0, y: 0 }, screen: { x: 0, y: 0 }, zoom: 1, shift: false };
    startPan(pointer);
    pointerUp(pointer);
    expect(hand.click(92, 106).objects()[0].box).toEqual(expected);
  });

  it('gives its box to the click nearest the centre', () => {
    const hand = handOn(
      'box',
      anObject('far', { click: { x: 110, y: 110 } }),
      anObject('near', { click: { x: 145, y: 110 } }),
    );
    hand.drag([100, 100], [200, 100]).click(150, 130);
    expect(hand.objects().map(({ id, box }) => [id, box?.w])).toEqual([
      ['far', undefined],
      ['near', 100],
    ]);
  });
});

describe('the upright tool', () => {
  it('drags from any corner, and makes nothing of a line', () => {
    const hand = handOn('upright').drag([200, 150], [100, 100]).drag([300, 300], [400, 300]);
    expect(hand.objects().map(({ upright }) => upright)).toEqual([{ x: 100, y: 100, width: 100, height: 50 }]);
  });
});

describe('the area tool', () => {
  it('finishes ground within the scene for every class, and resizes it', () => {
    const hand = handOn('area', anImage('image', { width: 5000 })).drag([-50, 100], [200, 300]);
    expect(hand.project.all('area')).toMatchObject([
      { rect: { x: 0, y: 100, width: 200, height: 200 }, finished: ['ship', 'car'] },
    ]);
    hand.drag([200, 300], [260, 320]);
    expect(hand.project.all('area').map(({ rect }) => rect)).toEqual([{ x: 0, y: 100, width: 260, height: 220 }]);
  });

  it('asks about the open suggestions inside, and settles them in the same undo step', () => {
    const at = (id, cx) => suggestion(id, boxAt(cx, 50), { imageId: 'image' });
    const hand = handOn('area', at('inside', 50), at('outside', 300));
    const state = () => ({
      areas: hand.project.all('area').map(({ finished }) => finished),
      objects: hand.objects().map(({ id }) => id),
    });
    hand.drag([10, 10], [100, 100]);
    cancelFinishing();
    expect(state()).toEqual({ areas: [], objects: [] });

    hand.drag([10, 10], [100, 100]);
    settleAndFinish(useFinishing.getState().question, 'accept');
    expect(state()).toEqual({ areas: [['ship', 'car']], objects: ['inside'] });
    expect(hand.selection()).toEqual([hand.project.all('area')[0].id]);

    hand.history.undo();
    expect(state()).toEqual({ areas: [], objects: [] });
    expect(hand.project.count('suggestion')).toBe(2);
  });

  it('holds a move over open suggestions back until they are settled', () => {
    const hand = handOn('area', suggestion('beyond', boxAt(300, 50), { imageId: 'image' })).drag([10, 10], [100, 100]);
    const state = () => [hand.project.all('area')[0].rect.x, hand.objects().length];
    hand.drag([50, 50], [300, 50]);
    cancelFinishing();
    expect(state()).toEqual([10, 0]);

    hand.drag([50, 50], [300, 50]);
    settleAndFinish(useFinishing.getState().question, 'accept');
    expect(state()).toEqual([260, 1]);
    hand.history.undo();
    expect(state()).toEqual([10, 0]);
  });
});
