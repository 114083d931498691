import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cornersOf } from '../../geometry/box';
import { added } from '../../project/edit';
import { aBox, aMachineBox, anObject, aSuggestion } from '../../project/testing/records';
import { showClass } from '../classes/actions';
import { acceptSelection, deleteSelection } from '../selection/edits';
import { useWorkspace } from '../workspace';
import { cancelGesture } from './gesture';
import { resized } from './handles';
import { handOn, near } from './testing/hand';

const twoBoxes = () =>
  handOn('select', anObject('a', { box: aBox(100, 100) }), anObject('b', { classId: 'car', box: aBox(300, 100) }));
const guessed = (tool) => handOn(tool, anObject('a', { click: { x: 100, y: 100 } }), aMachineBox('a', aBox(100, 100)));

describe('selecting', () => {
  it('takes one, adds and drops with Shift, and frames many', () => {
    const hand = twoBoxes();
    expect(hand.click(100, 100).selection()).toEqual(['a']);
    expect(hand.click(300, 100, true).selection()).toEqual(['a', 'b']);
    expect(hand.click(100, 100, true).selection()).toEqual(['b']);
    expect(hand.click(500, 500).selection()).toEqual([]);
    expect(hand.drag([10, 10], [400, 200]).selection()).toEqual(['a', 'b']);
  });

  it('prefers a small box to the large one round it', () => {
    const hand = handOn(
      'select',
      anObject('harbour', { box: aBox(100, 100, 200, 200) }),
      anObject('ship', { box: aBox(120, 100) }),
    );
    expect(hand.click(100, 100).selection()).toEqual(['ship']);
  });

  it('passes over hidden classes and suggestions below the threshold', () => {
    const hand = handOn(
      'select',
      anObject('a', { classId: 'car', box: aBox(100, 100) }),
      aSuggestion('s', aBox(300, 100)),
    );
    showClass('car', false);
    useWorkspace.setState({ minScores: new Map([['ship', 0.8]]) });
    expect(hand.drag([10, 10], [400, 200]).selection()).toEqual([]);
  });

  it('finds a machine box where it is now', () => {
    const hand = guessed('select').click(500, 500);
    hand.project.apply([added(aMachineBox('a', aBox(100, 100, 300, 40)))]);
    expect(hand.click(230, 100).selection()).toEqual(['a']);
  });
});

describe('dragging', () => {
  it('moves the whole selection as one undo step', () => {
    const hand = twoBoxes().drag([10, 10], [400, 200]).drag([100, 100], [130, 120]);
    expect(hand.objects().map(({ box }) => box)).toEqual([aBox(130, 120), aBox(330, 120)]);
    hand.history.undo();
    expect(hand.objects().map(({ box }) => box)).toEqual([aBox(100, 100), aBox(300, 100)]);
    expect(hand.history.canUndo).toBe(false);
  });

  it('is put back by a cancel, with nothing to redo', () => {
    const hand = twoBoxes().down(100, 100).move(150, 150);
    expect(hand.state()).toBe('moving');
    cancelGesture();
    hand.move(170, 170).up(170, 170);
    expect([hand.objects()[0].box, hand.history.canUndo, hand.history.canRedo]).toEqual([aBox(100, 100), false, false]);
  });

  it('resizes by a corner and by a side', () => {
    const hand = twoBoxes().click(100, 100).drag([140, 120], [160, 130]);
    expect(hand.objects()[0].box).toEqual(aBox(110, 105, 100, 50));
    expect(hand.drag([60, 105], [80, 300]).objects()[0].box).toEqual(aBox(120, 105, 80, 50));
  });

  it('never moves the opposite corner, nor turns a box inside out', () => {
    const coordinate = fc.integer({ min: -300, max: 300 });
    fc.assert(
      fc.property(fc.double({ min: -3, max: 3, noNaN: true }), coordinate, coordinate, (angle, x, y) => {
        const box = aBox(0, 0, 80, 40, angle);
        const after = resized(box, { x: 1, y: 1 }, cornersOf(box)[2], { x, y });
        expect(cornersOf(after)[0]).toEqual(near(cornersOf(box)[0]));
        expect(Math.min(after.w, after.h)).toBeGreaterThan(0);
      }),
    );
  });

  it('turns by the handle ahead, in steps of 15° with Shift', () => {
    const turnTo = (to, shift) => twoBoxes().click(100, 100).drag([162, 100], to, shift).objects()[0].box.angle;
    expect(turnTo([140, 130], false)).toBeCloseTo(Math.atan2(3, 4));
    expect(turnTo([140, 130], true)).toBeCloseTo(Math.PI / 6);
  });

  it('makes a machine box the user’s, with the click tool too, and leaves the machine’s record alone', () => {
    const hand = guessed('click').click(100, 100).drag([140, 120], [160, 130]);
    expect(hand.objects()).toMatchObject([{ click: { x: 100, y: 100 }, box: aBox(110, 105, 100, 50) }]);
    expect(hand.project.get('machine', 'a').box).toEqual(aBox(100, 100));
  });

  it('drops a click that the box has left', () => {
    expect(guessed('select').drag([100, 100], [400, 400]).objects()[0]).not.toHaveProperty('click');
  });

  it('keeps an upright box upright until it is turned', () => {
    const hand = handOn('select', anObject('a', { upright: { x: 60, y: 80, width: 80, height: 40 } }));
    expect(hand.drag([100, 100], [120, 100]).objects()[0].upright).toEqual({ x: 80, y: 80, width: 80, height: 40 });
    const [turned] = hand.drag([182, 100], [120, 200]).objects();
    expect([turned.upright, turned.box]).toEqual([undefined, near(aBox(120, 100, 80, 40, Math.PI / 2))]);
  });
});

describe('a suggestion', () => {
  const suggested = () => handOn('select', aSuggestion('s', aBox(100, 100))).click(100, 100);

  it('accepted, keeps the detector as its source', () => {
    const hand = suggested();
    acceptSelection();
    expect(hand.objects()).toMatchObject([{ accepted: true }]);
    expect(hand.objects()[0]).not.toHaveProperty('box');
    expect(hand.project.get('machine', 's')).toMatchObject({ source: 'detector', doubt: 0.25 });
  });

  it('moved, becomes the user’s object', () => {
    const hand = suggested().drag([100, 100], [120, 100]);
    expect([hand.objects()[0].box, hand.project.count('suggestion')]).toEqual([aBox(120, 100), 0]);
  });

  it('deleted, is kept as rejected and cannot be selected again', () => {
    const hand = suggested();
    deleteSelection();
    expect([hand.project.get('suggestion', 's').rejected, hand.selection()]).toEqual([true, []]);
    expect(hand.click(100, 100).selection()).toEqual([]);
  });
});
